/* The state that turns notes into instructions. Every description is made on first use, after its operands, so none
 * needs a forward reference. */
#ifndef SPVGEN_DEBUG_DESCRIBER_H
#define SPVGEN_DEBUG_DESCRIBER_H

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "spvgen/debug/debug.h"

#define DEBUG(name) NonSemanticShaderDebugInfo100##name

typedef struct {
    Id scope, inlined_at;
} ScopeIds;

typedef struct {
    Module *module;
    const DebugNotes *notes;
    bool is_full; /* NonSemantic.Shader.DebugInfo.100 in place of OpSource's text and OpLine */
    Id set, void_type, unit;
    Map strings, files, types, inlined_functions;
    ScopeIds *scopes; /* by their index in the notes */
} Describer;

/* `file` is an OpString, or a DebugSource for the full information. */
typedef struct {
    Id file;
    uint32_t line, column;
} DebugPosition;

/* source.c */
/* As much of the text as one SPIR-V string can hold, in UTF-8. */
const char *truncated_string(Arena *arena, const char *text);
Id string_id(Describer *describer, const char *text);
void embed_sources(Describer *describer);
/* Location 0 is line 0 of the shader itself. */
DebugPosition debug_position(Describer *describer, Location location);

/* settings.c */

/* Records the compiler's settings as OpModuleProcessed, which SPIR-V 1.0 lacks. */
void record_settings(Describer *describer);
/* The same settings as one string, each between `before` and `after`. */
const char *spell_settings(const Module *module, const char *before, const char *after);

/* entities.c */
/* Adds to `list` the instruction of NonSemantic.Shader.DebugInfo.100 that has this number. */
Instruction *add_debug_instruction(Describer *describer, Instructions *list, uint32_t number, const Id *operands,
                                   uint32_t count);
/* Interns such an instruction among the globals, where it is live only if something refers to it. */
Id describe(Describer *describer, uint32_t number, const Id *operands, uint32_t count);
#define DESCRIBE(describer, name, ...) describe(describer, DEBUG(name), OPERANDS(__VA_ARGS__))
/* The compilation unit, the scopes and the live globals. */
void describe_program(Describer *describer);

Id describe_local(Describer *describer, const DebugPart *part);

/* type.c */
Id describe_type(Describer *describer, const Type *type);
Id describe_signature(Describer *describer, const Function *function);

static inline Id number_id(const Describer *describer, uint32_t number)
{
    return uint_id(describer->module, number);
}

#endif
