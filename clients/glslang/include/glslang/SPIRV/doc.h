// The set-up that a program may do before it calls Disassemble.
#ifndef GLSLCC_SPIRV_DOC_H
#define GLSLCC_SPIRV_DOC_H

namespace spv
{
inline namespace glslcc
{

// glslang fills its tables of opcodes here. Those behind our Disassemble are constant, so there is nothing to do.
inline void Parameterize()
{
}

} // namespace glslcc
} // namespace spv

#endif
