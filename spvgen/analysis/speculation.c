#include "spvgen/analysis/speculation.h"

#include "sema/program/walk.h"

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

/* Whether the node, apart from its operands, has no effect and cannot fault. */
static bool is_speculatable(const Expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_VARIABLE:
        return is_always_readable(expression->variable) && !HAS_QUALIFIER(&expression->variable->qualifiers, volatile);
    case EXPRESSION_INDEX:
        return expression->operands[1]->constness == CONSTNESS_CONSTANT &&
               !(expression->operands[0]->type->contains & CONTAINS_SPECIALIZED_SIZE);
    case EXPRESSION_BINARY:
        return (expression->operation != TOKEN_SLASH && expression->operation != TOKEN_PERCENT) ||
               is_float(expression->type->scalar) || is_safe_divisor(expression->operands[1]);
    case EXPRESSION_MEMBER:
    case EXPRESSION_SWIZZLE:
    case EXPRESSION_CONVERT:
    case EXPRESSION_CONSTRUCT:
    case EXPRESSION_UNARY:
    case EXPRESSION_LOGICAL:
    case EXPRESSION_CONDITIONAL:
        return true;
    default:
        return false;
    }
}

static Match match_unsafe_or_costly(void *user, const Expression *part)
{
    int *budget = user;
    bool is_costly = --*budget < 0 || part->type->contains & CONTAINS_GENERIC;
    return is_costly || !is_speculatable(part) ? MATCH_FOUND : MATCH_TRY_OPERANDS;
}

bool is_cheap(const Expression *expression)
{
    return !has_part(expression, match_unsafe_or_costly, &(int){SPECULATION_BUDGET});
}
