#include "spvgen/analysis/speculation.h"

/* An operand of up to this many nodes is cheaper to evaluate than to branch around. */
enum { SPECULATION_BUDGET = 12 };

/* A buffer or an element of a descriptor array may not be there unless the condition says so. */
static bool is_always_readable(const Variable *variable)
{
    SpvStorageClass storage = variable->storage_class;
    return variable->constness || storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           storage == SpvStorageClassInput || storage == SpvStorageClassPushConstant ||
           (storage == SpvStorageClassUniform && variable->type->kind != TYPE_ARRAY);
}

/* Division is undefined by 0, and by -1 of the most negative number. */
static bool is_safe_divisor(const Expression *divisor)
{
    for (uint32_t i = 0; i < divisor->type->rows; i++)
        if (divisor->constness != CONSTNESS_CONSTANT || constant_integer(divisor->constant, i) <= 0)
            return false;
    return true;
}

/* Whether evaluating it when the shader would not has no effect, cannot fault, and costs little. */
static bool is_speculatable(const Expression *expression, int *budget)
{
    if (expression->constness)
        return true;
    if (--*budget < 0 || expression->type->contains & CONTAINS_GENERIC)
        return false;
    switch (expression->kind) {
    case EXPRESSION_VARIABLE:
        return is_always_readable(expression->variable) && !HAS_QUALIFIER(&expression->variable->qualifiers, volatile);
    case EXPRESSION_INDEX:
        return expression->operands[1]->constness == CONSTNESS_CONSTANT &&
               !(expression->operands[0]->type->contains & CONTAINS_SPECIALIZED_SIZE) &&
               is_speculatable(expression->operands[0], budget);
    case EXPRESSION_BINARY:
        if ((expression->operation == TOKEN_SLASH || expression->operation == TOKEN_PERCENT) &&
            !is_float(expression->type->scalar) && !is_safe_divisor(expression->operands[1]))
            return false;
        break;
    case EXPRESSION_MEMBER:
    case EXPRESSION_SWIZZLE:
    case EXPRESSION_CONVERT:
    case EXPRESSION_CONSTRUCT:
    case EXPRESSION_UNARY:
    case EXPRESSION_LOGICAL:
    case EXPRESSION_CONDITIONAL:
        break;
    default:
        return false;
    }
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (!is_speculatable(expression->operands[i], budget))
            return false;
    return true;
}

bool is_cheap(const Expression *expression)
{
    int budget = SPECULATION_BUDGET;
    return is_speculatable(expression, &budget);
}
