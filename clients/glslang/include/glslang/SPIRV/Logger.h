// Collects what GlslangToSpv has to say.
#ifndef GLSLCC_SPIRV_LOGGER_H
#define GLSLCC_SPIRV_LOGGER_H

#include <string>

#include "../Include/glslcc_symbols.h"

namespace spv
{

class SpvBuildLogger
{
  public:
    GLSLCC_OWN_VALUE_MEMBERS(SpvBuildLogger);
    GLSLCC_OWN void tbdFunctionality(const std::string &feature)
    {
        append("TBD functionality: " + feature + "\n");
    }
    GLSLCC_OWN void missingFunctionality(const std::string &feature)
    {
        append("Missing functionality: " + feature + "\n");
    }
    GLSLCC_OWN void warning(const std::string &text)
    {
        append("warning: " + text + "\n");
    }
    GLSLCC_OWN void error(const std::string &text)
    {
        append("error: " + text + "\n");
    }
    GLSLCC_OWN void append(const std::string &lines)
    {
        messages += lines;
    }
    GLSLCC_OWN std::string getAllMessages() const
    {
        return messages;
    }

  private:
    std::string messages;
};

} // namespace spv

#endif
