/* Strips a finished module, for the stand-in for glslang's remapper. */
#include <string.h>

#include "clients/glslang/objects.h"

/* SPIR-V 1.6, 2.3 and 3.3. The stand-ins are built without SPIRV-Headers. */
enum { MAGIC_NUMBER = 0x07230203, HEADER_WORDS = 5 };
enum {
    OP_SOURCE_CONTINUED = 2, /* OpSource, OpSourceExtension, OpName and OpMemberName follow */
    OP_STRING = 7,
    OP_LINE = 8,
    OP_EXT_INST_IMPORT = 11,
    OP_NO_LINE = 317,
    OP_MODULE_PROCESSED = 330
};

static bool is_debug_instruction(uint32_t opcode)
{
    return (opcode >= OP_SOURCE_CONTINUED && opcode <= OP_LINE) || opcode == OP_NO_LINE ||
           opcode == OP_MODULE_PROCESSED;
}

/* Any other set of instructions may refer to strings, as debugPrintfEXT does. */
static bool imports_more_than_glsl(const uint32_t *words, size_t length)
{
    static const uint32_t glsl[] = {0x4c534c47, 0x6474732e, 0x3035342e, 0}; /* "GLSL.std.450" */
    return (words[0] & 0xffff) == OP_EXT_INST_IMPORT &&
           (length != 2 + COUNT_OF(glsl) || memcmp(words + 2, glsl, sizeof glsl) != 0);
}

size_t glslang_strip_module(uint32_t *words, size_t count)
{
    if (count < HEADER_WORDS || words[0] != MAGIC_NUMBER)
        return 0;
    bool keeps_strings = false;
    for (size_t i = HEADER_WORDS, length; i < count; i += length) {
        length = words[i] >> 16;
        if (!length || length > count - i)
            return 0;
        keeps_strings |= imports_more_than_glsl(words + i, length);
    }
    size_t kept = HEADER_WORDS;
    for (size_t i = HEADER_WORDS, length; i < count; i += length) {
        length = words[i] >> 16;
        uint32_t opcode = words[i] & 0xffff;
        if (is_debug_instruction(opcode) && !(opcode == OP_STRING && keeps_strings))
            continue;
        memmove(words + kept, words + i, length * sizeof *words);
        kept += length;
    }
    return kept;
}
