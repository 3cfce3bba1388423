// The set-up that a program may do before it calls Disassemble.
#ifndef GLSLCC_SPIRV_DOC_H
#define GLSLCC_SPIRV_DOC_H

#include "../Include/glslcc_symbols.h"

namespace spv
{

// glslang fills its tables of opcodes here. Those behind our Disassemble are constant, so there is nothing to do.
GLSLCC_OWN inline void Parameterize()
{
}

} // namespace spv

#endif
