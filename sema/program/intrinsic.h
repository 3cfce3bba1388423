/* What a shader spelt out in SPIR-V's own numbers, with GL_EXT_spirv_intrinsics. */
#ifndef SEMA_PROGRAM_INTRINSIC_H
#define SEMA_PROGRAM_INTRINSIC_H

#include "sema/program/program.h"

/* What the shader's intrinsics ask the module to declare. */
typedef struct SpirvRequirements {
    VECTOR(uint32_t) capabilities;
    VECTOR(const char *) extensions;
    Map known_extensions;
} SpirvRequirements;

/* One qualifier that takes arguments, in a list of those on a declaration. */
typedef struct SpirvQualifiers {
    const struct SpirvQualifiers *next;
    Qualifier word;
    Range range;
    uint32_t number; /* the opcode, decoration, mode or storage class */
    const char *set; /* of an extended instruction, else NULL */
    const Expression **operands;
    uint32_t operand_count;
    const VariableRow *builtin; /* stands for what it or a later one in the list decorates as BuiltIn, or is NULL */
} SpirvQualifiers;

#define SPIRV_DECORATIONS                                                                                              \
    (QUALIFIER_BIT(spirv_decorate) | QUALIFIER_BIT(spirv_decorate_id) | QUALIFIER_BIT(spirv_decorate_string))
#define SPIRV_MODES (QUALIFIER_BIT(spirv_execution_mode) | QUALIFIER_BIT(spirv_execution_mode_id))
#define SPIRV_PASSING (QUALIFIER_BIT(spirv_by_reference) | QUALIFIER_BIT(spirv_literal))
#define SPIRV_NOT_ON_VARIABLES                                                                                         \
    (SPIRV_MODES | SPIRV_PASSING | QUALIFIER_BIT(spirv_instruction) | QUALIFIER_BIT(spirv_id))

static inline const SpirvQualifiers *find_spirv_qualifier(const Qualifiers *qualifiers, Qualifier word)
{
    const SpirvQualifiers *list = qualifiers->spirv;
    while (list && list->word != word)
        list = list->next;
    return list;
}

static inline const VariableRow *spirv_builtin(const Qualifiers *qualifiers)
{
    return qualifiers->spirv ? qualifiers->spirv->builtin : NULL;
}

static inline bool is_spirv_instruction(const Function *function)
{
    return HAS_QUALIFIER(&function->result_qualifiers, spirv_instruction);
}

#endif
