/* Lowers a call of a built-in function by interpreting the steps of its row in sema/definitions. What the steps cannot
 * express is a hook: '@sample' calls emit_sample, which is in the file for its subject or its extension. */
#ifndef SPVGEN_LOWER_BUILTIN_H
#define SPVGEN_LOWER_BUILTIN_H

#include "sema/program/builtin.h"
#include "spvgen/lower/place.h"

typedef struct {
    const Expression *call;
    Id *arguments;      /* values; a pointer for a 'ref' parameter, and 0 for an 'out' one */
    Place *places;      /* of the 'ref', 'out' and 'inout' arguments */
    const Type *type;   /* what the step should yield: the call's type, unless the row says '@hook<type>' */
    const Id *operands; /* those in the hook's own parentheses */
    uint32_t operand_count;
} BuiltinStep;

typedef Id BuiltinEmitter(Emitter *emitter, const BuiltinStep *step);

#define DECLARE_EMITTER(name) HOOK_LINKAGE BuiltinEmitter emit_##name;
EMITTERS(DECLARE_EMITTER)

/* The argument that the row calls `name`, or 0 if this call has none. */
static inline Id argument_named(const BuiltinStep *step, ArgumentName name)
{
    int index = find_argument(step->call, name);
    return index < 0 ? 0 : step->arguments[index];
}

ExpressionLowerer lower_builtin;

#endif
