// Prints a module in SPIRV-Tools' syntax.
#ifndef GLSLCC_SPIRV_DISASSEMBLE_H
#define GLSLCC_SPIRV_DISASSEMBLE_H

#include <iostream>
#include <vector>

#include "../Include/glslcc_additions.h"
#include "../Include/glslcc_symbols.h"

namespace spv
{

GLSLCC_OWN inline void Disassemble(std::ostream &out, const std::vector<unsigned> &words)
{
    char *text = glslang_disassemble(words.data(), words.size());
    out << (text ? text : "error: out of memory\n");
    free(text);
}

} // namespace spv

#endif
