/* Both peers number limits and versions alike: versions as Vulkan's API and SPIR-V's header do. */
#include "clients/dropin/dropin.h"

#define CONSTANT_NAME(name, cpp_field, c_field, value) "gl_" #name,

const char *limit_constant(size_t index)
{
    static const char names[LIMIT_COUNT][48] = {GLSLCC_LIMIT_ROWS(CONSTANT_NAME)};
    return names[index];
}

unsigned spirv_version_of(uint32_t header_word)
{
    return (header_word >> 16) * 10 + (header_word >> 8 & 0xff);
}

unsigned vulkan_version_of(uint32_t api_version)
{
    return (api_version >> 22) * 10 + (api_version >> 12 & 0x3ff);
}
