#include "sema/expressions/mismatch.h"

#include "sema/expressions/conversion.h"

const char *widened_example(Sema *sema, const Type *vector, uint32_t size)
{
    const char *fraction = is_float(vector->scalar) ? ".0" : "";
    Text text = {0};
    text_format(sema->arena, &text, "%s(v", TYPE_NAME(vector_type(vector->scalar, size)));
    for (uint32_t i = vector->rows; i < size; i++)
        text_format(sema->arena, &text, ", %d%s", i == 3, fraction);
    text_format(sema->arena, &text, ")");
    return text.items;
}

/* For a vector that the other operand needs to have `size` components. */
static const char *advise_on_size(Sema *sema, const Type *vector, uint32_t size, bool is_transformed)
{
    const char *name = TYPE_NAME(vector);
    if (vector->rows > size)
        return arena_format(sema->arena, "take '.%.*s' of the '%s'", (int)size, "xyzw", name);
    if (is_transformed && vector->rows == 3)
        return "write 'vec4(v, 1.0)' for a point, or 'vec4(v, 0.0)' for a direction";
    return arena_format(sema->arena, "pad the '%s', as in '%s'", name, widened_example(sema, vector, size));
}

static const char *advise_on_shapes(Sema *sema, TokenKind operation, const Type *left, const Type *right)
{
    if (left->kind == TYPE_VECTOR && right->kind == TYPE_VECTOR && left->rows != right->rows)
        return left->rows > right->rows ? advise_on_size(sema, left, right->rows, false)
                                        : advise_on_size(sema, right, left->rows, false);
    if (operation == TOKEN_STAR && left->kind == TYPE_MATRIX && right->kind == TYPE_VECTOR)
        return advise_on_size(sema, right, left->columns, true);
    if (operation == TOKEN_STAR && left->kind == TYPE_VECTOR && right->kind == TYPE_MATRIX)
        return advise_on_size(sema, left, right->rows, true);
    if (left->kind == TYPE_MATRIX && right->kind == TYPE_MATRIX && left != right)
        return arena_format(sema->arena, "resize one of them, as '%s(m)' does", TYPE_NAME(left));
    return NULL;
}

static const char *advise_on_bools(const Operands *operands)
{
    TokenKind operation = operands->operation;
    const Expression *left = operands->left;
    bool are_both = left->type == operands->right->type,
         is_order = operation >= TOKEN_LESS && operation <= TOKEN_GREATER_EQUAL;
    if (is_order && left->kind == EXPRESSION_BINARY && left->type == SCALAR_TYPE(BOOL))
        return "comparisons do not chain: write 'a < b && b < c'";
    if (are_both && left->type->kind == TYPE_SCALAR && operation >= TOKEN_AMPERSAND && operation <= TOKEN_BAR)
        return operation == TOKEN_AMPERSAND ? "write '&&'" : operation == TOKEN_BAR ? "write '||'" : "write '^^'";
    return operation >= TOKEN_PLUS && operation <= TOKEN_SLASH ? "a 'bool' is no number: convert it, as in 'float(b)'"
                                                               : NULL;
}

/* NULL if nothing likely can be said. */
static const char *advise_on_operands(Sema *sema, const Operands *operands)
{
    TokenKind operation = operands->operation;
    const Type *left = operands->left->type, *right = operands->right->type;
    bool has_float = is_float(left->scalar) || is_float(right->scalar);
    if (operation >= TOKEN_LOGICAL_AND && operation <= TOKEN_LOGICAL_XOR)
        return left->kind == TYPE_SCALAR && right->kind == TYPE_SCALAR
                   ? "a number is no 'bool': compare it with '!= 0'"
                   : "it takes single bools: reduce a vector with 'any' or 'all'";
    if (operation == TOKEN_PERCENT && has_float)
        return "use 'mod' for floating-point values";
    if (operation == TOKEN_CARET && has_float)
        return "'^' is exclusive or: use 'pow' for a power";
    if (operation >= TOKEN_LESS && operation <= TOKEN_GREATER_EQUAL && left->kind == TYPE_VECTOR)
        return "compare vectors with 'lessThan' and its relatives";
    if ((left->scalar == SCALAR_BOOL || right->scalar == SCALAR_BOOL) && advise_on_bools(operands))
        return advise_on_bools(operands);
    if (operation == TOKEN_SHIFT_LEFT || operation == TOKEN_SHIFT_RIGHT)
        return NULL;
    if (!common_scalar_type(sema, left, right, operands->range))
        return "neither converts to the other implicitly: use a constructor";
    return advise_on_shapes(sema, operation, left, right);
}

void report_mismatch(Sema *sema, const Operands *operands)
{
    const Type *left = operands->left->type, *right = operands->right->type;
    report_error(sema->context, operands->range, "'%s' cannot be applied to '%s' and '%s'",
                 punctuator_spelling(operands->operation), TYPE_NAME(left), TYPE_NAME(right));
    const char *advice = is_numeric(left) && is_numeric(right) ? advise_on_operands(sema, operands) : NULL;
    if (advice)
        report_label(sema->context, "%s", advice);
}

Expression *report_unary_mismatch(Sema *sema, TokenKind operation, const Type *type, Range range)
{
    report_error(sema->context, range, "'%s' cannot be applied to '%s'", punctuator_spelling(operation),
                 TYPE_NAME(type));
    if (operation == TOKEN_BANG && is_numeric(type))
        report_label(sema->context, type->scalar == SCALAR_BOOL ? "use 'not' for a vector"
                                                                : "a number is no 'bool': compare it with '== 0'");
    return silent_error(sema, range);
}
