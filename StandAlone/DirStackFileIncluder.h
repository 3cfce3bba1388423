// For a project that has this folder in the place of glslang's: an includer that reads files.
#ifndef GLSLCC_STANDALONE_DIRSTACKFILEINCLUDER_H
#define GLSLCC_STANDALONE_DIRSTACKFILEINCLUDER_H

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "../glslang/Public/ShaderLang.h"

namespace glslcc
{

// Looks for "name" beside each open file, innermost first, and then in the pushed folders, latest first. It finds no
// <name>.
class FileIncluder : public ShaderBase::Includer
{
  public:
    virtual void pushExternalLocalDirectory(const std::string &folder)
    {
        folders.insert(folders.begin() + static_cast<std::ptrdiff_t>(pushedCount++), folder);
    }
    virtual std::set<std::string> getIncludedFiles()
    {
        return includedFiles;
    }

    IncludeResult *includeLocal(const char *name, const char *includer, size_t depth) override
    {
        const std::string from = includer;
        const size_t slash = from.find_last_of("/\\");
        folders.resize(pushedCount + depth);
        folders.back() = slash == std::string::npos ? "." : from.substr(0, slash);
        for (auto folder = folders.rbegin(); folder != folders.rend(); ++folder) {
            std::string path = *folder + '/' + name;
            std::replace(path.begin(), path.end(), '\\', '/');
            std::ifstream file(path, std::ios::binary);
            if (file)
                return read(path, file);
        }
        return nullptr;
    }

    void releaseInclude(IncludeResult *result) override
    {
        if (result)
            delete static_cast<std::string *>(result->userData);
        delete result;
    }

  private:
    IncludeResult *read(const std::string &path, std::ifstream &file)
    {
        std::ostringstream contents;
        contents << file.rdbuf();
        std::string *text = new std::string(contents.str());
        includedFiles.insert(path);
        return new IncludeResult(path, text->data(), text->size(), text);
    }

    std::vector<std::string> folders; // the pushed ones, and then that of each open file
    size_t pushedCount = 0;
    std::set<std::string> includedFiles;
};

} // namespace glslcc

using DirStackFileIncluder = glslcc::FileIncluder;

#endif
