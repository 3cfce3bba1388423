#include "sema/program/builtin.h"

#define DERIVATION_ENTRY(name) derive_##name,
static Derivation *const derivations[] = {NULL, DERIVATIONS(DERIVATION_ENTRY)};

const Type *resolve_pattern(TypeTable *types, const Builtin *builtin, TypePattern pattern)
{
    const Type *bound = builtin->bindings[pattern.variable];
    switch (pattern.form) {
    case PATTERN_VARIABLE:
        return bound;
    case PATTERN_RESHAPED:
        return with_scalar(bound, builtin_types[pattern.index].scalar);
    case PATTERN_DERIVED:
        return derivations[pattern.index](types, bound, builtin->bindings[pattern.second_variable]);
    default:
        return &builtin_types[pattern.index];
    }
}

Operation choose_operation(const Step *step, const Expression *call)
{
    const Type *type = call->builtin->bindings[0];
    if (!type)
        type = call->operand_count ? call->operands[0]->type : call->type;
    return step_operations[step->index + scalar_category(type->scalar)];
}

int find_argument(const Expression *call, ArgumentName name)
{
    for (uint32_t i = 0; i < call->operand_count && i < call->builtin->row->parameter_count; i++)
        if (builtin_parameter(call, i)->argument == name)
            return (int)i;
    return -1;
}
