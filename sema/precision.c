#include "sema/precision.h"

#include "sema/builtins/builtin.h"
#include "sema/declarations/declaration.h"

/* The type that a 'precision' statement would name for this one, or NULL if it has no precision. */
static const Type *precision_type(const Type *type)
{
    type = without_arrays(type);
    if (type->kind == TYPE_IMAGE || type->kind == TYPE_OPAQUE)
        return type;
    if (!is_numeric(type) || type->scalar == SCALAR_BOOL || scalar_width(type->scalar) != 32)
        return NULL;
    return type->scalar == SCALAR_FLOAT ? SCALAR_TYPE(FLOAT) : SCALAR_TYPE(INT);
}

/* The list keeps one entry for each type, and outer scopes share its old entries, so it is built anew. */
static void set_default(Sema *sema, const Type *type, Precision precision)
{
    Scope *scope = &LAST(&sema->scopes);
    DefaultPrecision *list = arena_copy(sema->arena, &(DefaultPrecision){NULL, type, precision}, sizeof *list);
    for (const DefaultPrecision *old = scope->precisions; old; old = old->next)
        if (old->type != type)
            list = arena_copy(sema->arena, &(DefaultPrecision){list, old->type, old->precision}, sizeof *list);
    scope->precisions = list;
}

/* ESSL 3.20, 4.1.7.3. */
static void check_counter_precision(Sema *sema, const Type *type, Precision precision, Range range)
{
    if (is_es(sema) && is_atomic_counter(type) && precision != PRECISION_HIGH)
        report_error(sema->context, range, "'atomic_uint' can only be 'highp'");
}

void analyze_precision_statement(Sema *sema, const AstDeclaration *syntax)
{
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_OTHER, QUALIFIER_NONE);
    restrict_qualifiers(sema, &qualifiers, qualifiers_of_group(GROUP_PRECISION), "a 'precision' statement");
    const Type *type = analyze_type(sema, syntax->type);
    if (precision_type(type) == type) {
        check_counter_precision(sema, type, qualifiers.precision, syntax->type->range);
        set_default(sema, type, qualifiers.precision);
    } else if (type->kind != TYPE_ERROR) {
        report_error(sema->context, syntax->type->range,
                     "a default precision is set for 'float', 'int' or an opaque type, not for '%s'", TYPE_NAME(type));
    }
}

/* ESSL 3.20, 4.7.4. */
static Precision predeclared_precision(const Sema *sema, const Type *type)
{
    bool is_fragment = sema->context->stage == STAGE_FRAGMENT;
    if (!is_es(sema))
        return PRECISION_HIGH;
    if (type->kind == TYPE_OPAQUE)
        return type->opcode == SpvOpTypeSampler ? PRECISION_NONE : PRECISION_HIGH;
    if (type->kind == TYPE_SCALAR)
        return !is_fragment ? PRECISION_HIGH : type->scalar == SCALAR_INT ? PRECISION_MEDIUM : PRECISION_NONE;
    ImageTraits image = type->image;
    bool is_plain = image.role <= IMAGE_TEXTURE && type->scalar == SCALAR_FLOAT && !image.arrayed &&
                    !image.multisampled && !image.shadow;
    return is_plain && (image.dimension == SpvDim2D || image.dimension == SpvDimCube) ? PRECISION_LOW : PRECISION_NONE;
}

void settle_precision(Sema *sema, Qualifiers *qualifiers, const Type *type, Range range)
{
    const Type *key = precision_type(type);
    if (!key && qualifiers->precision && type->kind != TYPE_ERROR)
        report_error(sema->context, range, "'%s' cannot have a precision: only 32-bit numbers and opaque types do",
                     TYPE_NAME(type));
    if (key && qualifiers->precision)
        check_counter_precision(sema, key, qualifiers->precision, range);
    if (key && !is_es(sema) && sema->context->options.client == CLIENT_OPENGL)
        qualifiers->precision = PRECISION_HIGH; /* GLSL 4.60, 4.7: there the qualifiers have no meaning */
    if (!key || qualifiers->precision)
        return;
    const DefaultPrecision *entry = LAST(&sema->scopes).precisions;
    while (entry && entry->type != key)
        entry = entry->next;
    qualifiers->precision = entry ? entry->precision : predeclared_precision(sema, key);
    if (!qualifiers->precision && !entry) {
        report_error(sema->context, range, "'%s' has no default precision here", TYPE_NAME(key));
        report_note(sema->context, NO_RANGE, "add 'precision highp %s' before it, or a precision to the declaration",
                    TYPE_NAME(key));
        set_default(sema, key, PRECISION_HIGH); /* one statement mends every later use */
    }
}

static Precision higher(Precision a, Precision b)
{
    return a > b ? a : b;
}

static Precision contribution(const Expression *operand)
{
    const Type *type = operand->type;
    if (operand->precision || operand->constness || precision_type(type))
        return operand->precision;
    return type->contains == 1u << SCALAR_BOOL ? PRECISION_NONE : PRECISION_HIGH;
}

Precision highest_precision(const Expression *expression)
{
    Precision precision = PRECISION_NONE;
    for (uint32_t i = 0; i < expression->operand_count; i++)
        precision = higher(precision, contribution(expression->operands[i]));
    return precision && precision_type(expression->type) ? precision : PRECISION_NONE;
}

/* ESSL 3.20, chapter 8. A texture function has its sampler's precision. In any other, a parameter of a fixed type, such
 * as the offset of a bit field, says nothing of how large the value is. */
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
    if (!precision_type(expression->type))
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
