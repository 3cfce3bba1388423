// The remapper of glslang 15 and before. It strips debug information, and reports its other options as errors.
#ifndef GLSLCC_SPIRV_SPVREMAPPER_H
#define GLSLCC_SPIRV_SPVREMAPPER_H

#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#include "../Include/glslcc_additions.h"

namespace glslcc
{

class Remapper
{
  public:
    enum Options {
        NONE = 0,
        STRIP = 1 << 0,
        MAP_TYPES = 1 << 1,
        MAP_NAMES = 1 << 2,
        MAP_FUNCS = 1 << 3,
        DCE_FUNCS = 1 << 4,
        DCE_VARS = 1 << 5,
        DCE_TYPES = 1 << 6,
        OPT_LOADSTORE = 1 << 7,
        OPT_FWD_LS = 1 << 8,
        MAP_ALL = MAP_TYPES | MAP_NAMES | MAP_FUNCS,
        DCE_ALL = DCE_FUNCS | DCE_VARS | DCE_TYPES,
        OPT_ALL = OPT_LOADSTORE,
        ALL_BUT_STRIP = MAP_ALL | DCE_ALL | OPT_ALL,
        DO_EVERYTHING = STRIP | ALL_BUT_STRIP
    };
    using errorfn_t = std::function<void(const std::string &)>;
    using logfn_t = errorfn_t;

    Remapper(int /* verbosity */ = 0)
    {
    }

    // As in glslang, one handler serves the whole process.
    static void registerErrorHandler(errorfn_t handler)
    {
        errorHandler() = std::move(handler);
    }
    // Stripping has nothing to log.
    static void registerLogHandler(const logfn_t &)
    {
    }

    // A module stays valid, whatever is reported.
    void remap(std::vector<std::uint32_t> &words, std::uint32_t options = DO_EVERYTHING)
    {
        size_t count = options & STRIP ? glslang_strip_module(words.data(), words.size()) : words.size();
        if (!count) {
            errorHandler()("the words are not a SPIR-V module");
            return;
        }
        words.resize(count);
        if (options & ~static_cast<std::uint32_t>(STRIP))
            errorHandler()("glslcc's remapper only strips: for the rest, run 'spirv-opt -O --canonicalize-ids'");
    }

  private:
    static errorfn_t &errorHandler()
    {
        static errorfn_t handler = [](const std::string &text) { std::fprintf(stderr, "error: %s\n", text.c_str()); };
        return handler;
    }
};

} // namespace glslcc

namespace spv
{
using spirvbin_base_t = glslcc::Remapper;
using spirvbin_t = glslcc::Remapper;
} // namespace spv

#endif
