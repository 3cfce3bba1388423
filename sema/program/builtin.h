/* Reads the row of a built-in function for one call of it, as both sema and spvgen must. */
#ifndef SEMA_PROGRAM_BUILTIN_H
#define SEMA_PROGRAM_BUILTIN_H

#include "generated/hooks.h"
#include "sema/program/program.h"

/* 'texel<S>' in a signature calls derive_texel. With one variable, `second` is the first again. NULL means that the
 * row has no overload for this binding. */
typedef const Type *Derivation(TypeTable *types, const Type *first, const Type *second);

/* 'any<coopmat>' in a class calls is_any_coopmat. */
typedef bool Predicate(const Type *type);

#define DECLARE_DERIVATION(name) HOOK_LINKAGE Derivation derive_##name;
#define DECLARE_PREDICATE(name) HOOK_LINKAGE Predicate is_any_##name;
DERIVATIONS(DECLARE_DERIVATION)
PREDICATES(DECLARE_PREDICATE)

/* NULL if a derivation refuses the binding. */
const Type *resolve_pattern(TypeTable *types, const Builtin *builtin, TypePattern pattern);

/* A step has an operation for each of float, signed, unsigned and bool. This picks one by the scalar of the call's
 * first type variable, or else of its first argument, or else of its result. */
Operation choose_operation(const Step *step, const Expression *call);

static inline const ParameterRow *builtin_parameter(const Expression *call, uint32_t index)
{
    return &parameter_rows[call->builtin->row->parameters + index];
}

static inline const char *parameter_name(const Expression *call, uint32_t index)
{
    return definition_text + builtin_parameter(call, index)->name;
}

static inline const char *builtin_name(const Expression *call)
{
    return definition_text + call->builtin->row->name;
}

/* The position of the argument that the row calls `name`, or -1 if the row or this call has none. */
int find_argument(const Expression *call, ArgumentName name);

#endif
