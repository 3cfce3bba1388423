/* GL_EXT_spirv_intrinsics: instructions, types, decorations, modes and storage classes that a shader gives by number.
 * As the extension says, the shader answers for whether those make a valid module. */
#ifndef SEMA_INTRINSICS_INTRINSIC_H
#define SEMA_INTRINSICS_INTRINSIC_H

#include "sema/program.h"

typedef struct Sema Sema;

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

static inline bool is_spirv_instruction(const Function *function)
{
    return HAS_QUALIFIER(&function->result_qualifiers, spirv_instruction);
}

/* arguments.c */
/* Records the 'extensions' and 'capabilities' among the arguments, reads the 'set' and 'id' or the number into
 * `intrinsic`, and leaves the operands in `rest`. Returns false after an error. */
bool read_spirv_arguments(Sema *sema, const AstExpression *arguments, bool is_instruction, SpirvQualifiers *intrinsic,
                          const AstExpression **rest);
/* Reports a value that cannot be one literal word. */
bool check_spirv_literal(Sema *sema, const Expression *value);

/* qualifier.c */
void analyze_spirv_qualifier(Sema *sema, Qualifiers *qualifiers, AstWord word, const AstExpression *arguments);
void add_spirv_modes(Sema *sema, const Qualifiers *qualifiers);
/* A row for what these qualifiers decorate as BuiltIn, or NULL. */
const VariableRow *spirv_builtin(Sema *sema, const Qualifiers *qualifiers);

/* function.c */
void check_spirv_prototype(Sema *sema, const Function *function, bool has_body);
void check_spirv_arguments(Sema *sema, const Function *function, Expression *const *arguments);
/* 'spirv_decorate(...)(value)' */
Expression *analyze_decorated_value(Sema *sema, const AstExpression *call);

#endif
