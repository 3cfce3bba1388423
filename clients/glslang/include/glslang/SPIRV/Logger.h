// Collects what GlslangToSpv has to say.
#ifndef GLSLCC_SPIRV_LOGGER_H
#define GLSLCC_SPIRV_LOGGER_H

#include <string>

namespace spv
{
inline namespace glslcc
{

class SpvBuildLogger
{
  public:
    void warning(const std::string &text)
    {
        append("warning: " + text + "\n");
    }
    void error(const std::string &text)
    {
        append("error: " + text + "\n");
    }
    void append(const std::string &lines)
    {
        messages += lines;
    }
    std::string getAllMessages() const
    {
        return messages;
    }

  private:
    std::string messages;
};

} // namespace glslcc
} // namespace spv

#endif
