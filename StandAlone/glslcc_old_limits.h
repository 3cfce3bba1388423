// The names that the resource limits had up to glslang 11. Public/ResourceLimits.h must come first.
#ifndef GLSLCC_STANDALONE_GLSLCC_OLD_LIMITS_H
#define GLSLCC_STANDALONE_GLSLCC_OLD_LIMITS_H

#define GLSLCC_DEFAULT_LIMIT(name, cpp_field, c_field, value) value,
#define GLSLCC_DEFAULT_ABILITY(cpp_field, c_field) true,

namespace glslcc
{
namespace old_limits
{
const TBuiltInResource DefaultTBuiltInResource = {
    GLSLCC_LIMIT_ROWS(GLSLCC_DEFAULT_LIMIT){GLSLCC_ABILITY_ROWS(GLSLCC_DEFAULT_ABILITY)}};
using ::DecodeResourceLimits;
using ::GetDefaultTBuiltInResourceString;
} // namespace old_limits
} // namespace glslcc

// A program may define glslang::DefaultTBuiltInResource itself, and its own then hides this one.
namespace glslang
{
using namespace glslcc::old_limits;
}

#endif
