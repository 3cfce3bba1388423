/* The C functions that definition files may name, and what both sema and spvgen need in order to read a built-in's row.
 * A hook is defined in whichever file suits its topic; these lists come from the rows that use it. */
#ifndef SEMA_BUILTINS_BUILTIN_H
#define SEMA_BUILTINS_BUILTIN_H

#include "generated/hooks.h"
#include "sema/program.h"

typedef struct Sema Sema;

/* 'texel<S>' in a signature calls derive_texel. With one variable, `second` is the first again. NULL means that the
 * row has no overload for this binding. */
typedef const Type *Derivation(TypeTable *types, const Type *first, const Type *second);

/* '@reference' in a class calls is_any_reference. */
typedef bool Predicate(const Type *type);

/* 'checks power_of_two(size)' calls verify_power_of_two, which reports whatever is wrong with the call. */
typedef void Verifier(Sema *sema, Expression *call, const CheckRow *check);

/* '@coopmat' in a 'generic' row calls instantiate_coopmat with the row's own type and the type as it was written. */
typedef const Type *Instantiator(Sema *sema, const Type *generic, const AstExpression *syntax);

#define DECLARE_DERIVATION(name) Derivation derive_##name;
#define DECLARE_PREDICATE(name) Predicate is_any_##name;
#define DECLARE_VERIFIER(name) Verifier verify_##name;
#define DECLARE_INSTANTIATOR(name) Instantiator instantiate_##name;
DERIVATIONS(DECLARE_DERIVATION)
PREDICATES(DECLARE_PREDICATE)
VERIFIERS(DECLARE_VERIFIER)
INSTANTIATORS(DECLARE_INSTANTIATOR)

/* NULL if a derivation refuses the binding. */
const Type *resolve_pattern(TypeTable *types, const Builtin *builtin, TypePattern pattern);

/* The choice among a step's operations that the call's first type variable, or else its first argument, makes. */
Operation choose_operation(const Step *step, const Expression *call);

/* Of a call whose arguments all have constants. NULL if its steps cannot be folded. */
const Constant *fold_builtin(TypeTable *types, const Expression *call);

static inline const ParameterRow *builtin_parameter(const Expression *call, uint32_t index)
{
    return &parameter_rows[call->builtin->row->parameters + index];
}

static inline const char *builtin_name(const Expression *call)
{
    return definition_text + call->builtin->row->name;
}

/* The position of the argument that the row calls `name`, or -1 if the row or this call has none. */
int find_argument(const Expression *call, const char *name);

#endif
