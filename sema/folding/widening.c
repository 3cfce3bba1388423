#include "sema/folding/widening.h"

#include "sema/folding/fold.h"
#include "sema/folding/steps.h"
#include "sema/program/operation.h"

/* Constants may refer to one another in long chains, and if each uses the one before it twice, the work is exponential.
 * After this many nodes, the remaining ones keep their float values. */
enum { MOST_REFOLDED_NODES = 200, MOST_OPERANDS = 16 };

typedef struct {
    TypeTable *types;
    Arena *arena;
    int budget;
} Widener;

static const Constant *widen(Widener *widener, const Expression *value);

static bool is_float_valued(const Type *type)
{
    return is_numeric(type) && type->scalar == SCALAR_FLOAT;
}

static const Constant *refold_builtin(Widener *widener, const Expression *call, const Constant **values)
{
    Expression *wide = arena_copy(widener->arena, call, sizeof *call + call->operand_count * sizeof(Expression *));
    Builtin builtin = *call->builtin;
    for (uint32_t i = 0; i < MOST_TYPE_VARIABLES && builtin.bindings[i]; i++)
        builtin.bindings[i] = with_scalar(builtin.bindings[i], SCALAR_DOUBLE);
    wide->builtin = &builtin;
    wide->type = with_scalar(call->type, SCALAR_DOUBLE);
    for (uint32_t i = 0; i < call->operand_count; i++)
        wide->operands[i] = arena_copy(widener->arena, &(Expression){.type = values[i]->type, .constant = values[i]},
                                       sizeof(Expression));
    return fold_builtin(widener->types, wide);
}

/* Folds the operation again on widened operands. Returns NULL unless all its operands are floats. */
static const Constant *refold(Widener *widener, const Expression *value, const Type *type)
{
    const Constant *values[MOST_OPERANDS] = {0};
    uint32_t count = value->operand_count;
    for (uint32_t i = 0; i < count; i++) {
        if (i == MOST_OPERANDS || !is_float_valued(value->operands[i]->type))
            return NULL;
        values[i] = widen(widener, value->operands[i]);
    }
    if (!values[0])
        return NULL;
    switch (value->kind) {
    case EXPRESSION_UNARY:
        return value->operation == TOKEN_PLUS ? values[0]
                                              : fold_operation(widener->arena, SpvOpFNegate, type, values, 1);
    case EXPRESSION_BINARY:
        return fold_operation(widener->arena,
                              binary_opcode(value->operation, value->operands[0]->type, value->operands[1]->type), type,
                              values, 2);
    case EXPRESSION_CONSTRUCT:
        return fold_constructor(widener->arena, type, values, count);
    case EXPRESSION_SWIZZLE:
        return fold_swizzle(widener->arena, type, values[0], value->swizzle);
    case EXPRESSION_BUILTIN:
        return refold_builtin(widener, value, values);
    default:
        return NULL;
    }
}

/* The expression whose value this one merely passes on, or NULL: a constant's initializer, the chosen arm of ?:, or the
 * constructor's argument for an element or member. */
static const Expression *origin_of(const Expression *value, int *budget)
{
    if (value->kind == EXPRESSION_VARIABLE)
        return value->variable->initializer;
    if (value->kind == EXPRESSION_CONDITIONAL)
        return value->operands[2 - value->operands[0]->constant->bits[0]];
    if (value->kind != EXPRESSION_INDEX && value->kind != EXPRESSION_MEMBER)
        return NULL;
    const Expression *whole = value->operands[0];
    while (whole && whole->kind != EXPRESSION_CONSTRUCT)
        whole = --*budget > 0 ? origin_of(whole, budget) : NULL;
    /* Only the constructors of arrays and structs have exactly one operand for each part. */
    if (!whole || (whole->type->kind != TYPE_ARRAY && whole->type->kind != TYPE_STRUCT))
        return NULL;
    return whole->operands[value->kind == EXPRESSION_MEMBER ? value->member
                                                            : constant_integer(value->operands[1]->constant, 0)];
}

static const Constant *widen(Widener *widener, const Expression *value)
{
    const Type *type = with_scalar(value->type, SCALAR_DOUBLE);
    const Constant *wide = NULL;
    if (--widener->budget > 0) {
        const Expression *origin = origin_of(value, &widener->budget),
                         *first = value->operand_count ? value->operands[0] : NULL;
        if (origin)
            wide = widen(widener, origin);
        else if (!first)
            wide = value->written != 0 ? uniform_constant(widener->arena, type, value->written) : NULL;
        else if (value->kind == EXPRESSION_CONVERT && is_integer(first->type->scalar))
            wide = fold_conversion(widener->arena, type, first->constant);
        else if (value->kind == EXPRESSION_INDEX && is_numeric(first->type))
            wide = constant_part(widener->arena, widen(widener, first),
                                 (uint32_t)constant_integer(value->operands[1]->constant, 0));
        else
            wide = refold(widener, value, type);
    }
    return wide ? wide : fold_conversion(widener->arena, type, value->constant);
}

const Constant *fold_as_double(TypeTable *types, const Expression *value)
{
    return widen(&(Widener){types, types->context->arena, MOST_REFOLDED_NODES}, value);
}
