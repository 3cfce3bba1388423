#include "sema/program/precision.h"

#include "sema/program/builtin.h"

/* The type that a 'precision' statement would name for this one, or NULL if it has no precision. */
const Type *precision_type(const Type *type)
{
    type = without_arrays(type);
    if (type->kind == TYPE_IMAGE || type->kind == TYPE_OPAQUE)
        return type;
    if (!(is_numeric(type) || is_vector_container(type)) || type->scalar == SCALAR_BOOL ||
        scalar_width(type->scalar) != 32)
        return NULL;
    return type->scalar == SCALAR_FLOAT ? SCALAR_TYPE(FLOAT) : SCALAR_TYPE(INT);
}

static bool takes_precision(const Type *type)
{
    const uint32_t whole_words = 1u << SCALAR_FLOAT | 1u << SCALAR_INT | 1u << SCALAR_UINT;
    return is_numeric(type) ? type->contains & whole_words : precision_type(type) != NULL;
}

static Precision higher(Precision a, Precision b)
{
    return a > b ? a : b;
}

static Precision contribution(const Expression *operand)
{
    const Type *type = operand->type;
    if (operand->precision || operand->constness || takes_precision(type))
        return operand->precision;
    return type->contains == 1u << SCALAR_BOOL ? PRECISION_NONE : PRECISION_HIGH;
}

Precision highest_precision(const Expression *expression)
{
    Precision precision = PRECISION_NONE;
    for (uint32_t i = 0; i < expression->operand_count; i++)
        precision = higher(precision, contribution(expression->operands[i]));
    return precision && takes_precision(expression->type) ? precision : PRECISION_NONE;
}

/* ESSL 3.20, chapter 8. A texture function has its row's precision, or else its sampler's. Any other has the highest of
 * its row's and its arguments'. It is 'highp' if only parameters of a fixed type have a precision, since an argument
 * such as the offset of a bit field does not bound the result. */
static Precision builtin_precision(const Expression *call)
{
    const FunctionRow *row = call->builtin->row;
    if (call->operand_count && call->operands[0]->type->kind == TYPE_IMAGE)
        return row->precision ? row->precision : call->operands[0]->precision;
    bool is_known = row->precision || call->constness;
    for (uint32_t i = 0; i < call->operand_count && i < row->parameter_count; i++)
        is_known |= builtin_parameter(call, i)->type.form != PATTERN_TYPE && call->operands[i]->precision;
    return is_known ? higher(row->precision, highest_precision(call)) : PRECISION_HIGH;
}

Precision precision_of(const Expression *expression)
{
    if (!takes_precision(expression->type))
        return PRECISION_NONE;
    switch (expression->kind) {
    case EXPRESSION_VARIABLE:
        return expression->variable->qualifiers.precision;
    case EXPRESSION_MEMBER:
        return member_of(expression)->qualifiers.precision;
    case EXPRESSION_CALL:
        return expression->function->result_qualifiers.precision;
    case EXPRESSION_BUILTIN:
        return builtin_precision(expression);
    case EXPRESSION_LENGTH:
        return PRECISION_HIGH;
    case EXPRESSION_SEQUENCE:
        return contribution(expression->operands[1]);
    case EXPRESSION_INDEX:
        return contribution(expression->operands[0]);
    default:
        return is_shift(expression->operation) ? contribution(expression->operands[0]) : highest_precision(expression);
    }
}
