/* The grammars of SPIRV-Headers: names for the definition files to use, and the tables of base/grammar.h. */
#ifndef TOOLS_GENERATE_SPIRV_H
#define TOOLS_GENERATE_SPIRV_H

#include "tools/generate/common.h"
#include "tools/generate/json.h"

void load_spirv_grammars(const char *folder);

/* For adding to the grammar, before its tables are written. An entry is found by its member `key`, or by an alias. */
const Json *core_grammar(void);
const Json *find_grammar_entry(const Json *entry, const char *key, const char *name);
void add_spirv_extension(const char *name);
void define_spirv_constant(const char *name, uint32_t value);
void define_spirv_type(const char *name);

void write_spirv_tables(const char *folder);

/* `file` is the middle of the grammar's name, as in "glsl.std.450". */
void load_instruction_set(const char *name, const char *file);

/* A core opcode without its 'Op', or an extended instruction, as the C expression for its Operation. */
const char *operation_named(const char *name);

/* The grammar's kind of the operand at `position`, not counting the result and its type; "IdRef" past the end. */
const char *operand_kind_of(const char *operation, uint32_t position);

/* Fails if the instruction cannot take so many. */
void check_operand_count(const char *operation, uint32_t count);
/* The version of SPIR-V that the operations and enumerants named since the last call need, whatever the extensions. */
uint32_t take_needed_spirv_version(void);

/* These fail if the name is unknown. */
uint32_t enumerant_value(const char *kind, const char *name);
uint32_t enumerant_parameter_count(const char *kind, const char *name);
uint32_t spirv_extension_index(const char *name);

#endif
