#include "sema/expressions/cast.h"

#include "sema/expressions/constructor.h"
#include "sema/expressions/expression.h"

Expression *analyze_cast(Sema *sema, const AstExpression *syntax)
{
    const Type *type = analyze_type(sema, syntax->call.callee);
    Arguments operand = analyze_arguments(sema, syntax->call.arguments, false);
    if (type->kind != TYPE_ERROR && !is_numeric(type) && type->kind != TYPE_REFERENCE)
        return expression_error(sema, syntax->call.callee->range,
                                "cannot cast to '%s', only to a scalar, vector, matrix or buffer reference",
                                TYPE_NAME(type));
    return construct(sema, type, operand, syntax->range);
}
