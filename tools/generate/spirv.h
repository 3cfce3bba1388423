/* The grammars of SPIRV-Headers: names for the definition files to use, and the tables of spvgen/ir/grammar.h. */
#ifndef TOOLS_GENERATE_SPIRV_H
#define TOOLS_GENERATE_SPIRV_H

#include "tools/generate/common.h"

void load_spirv_grammars(const char *folder);
void write_spirv_tables(const char *folder);

/* A core opcode without its 'Op', or a GLSL.std.450 instruction, as the C expression for its Operation. */
const char *operation_named(const char *name);

/* The grammar's kind of the operand at `position`, not counting the result and its type; "IdRef" past the end. */
const char *operand_kind_of(const char *operation, uint32_t position);

/* These fail if the name is unknown. */
uint32_t enumerant_value(const char *kind, const char *name);
uint32_t enumerant_parameter_count(const char *kind, const char *name);
uint32_t spirv_extension_index(const char *name);

#endif
