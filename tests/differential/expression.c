/* Random expressions of a given type. Each form returns NULL if it cannot make that type, and another is drawn. */
#include "tests/differential/generator.h"

Expression *new_expression(Generator *generator, ExpressionKind kind, const Type *type, Expression *first,
                           Expression *second)
{
    Expression *expression = NEW(generator->arena, Expression);
    *expression = (Expression){kind, type, (first != NULL) + (second != NULL), {first, second}};
    PUSH(generator->arena, &generator->program->expressions, expression);
    return expression;
}

static void add_operand(Expression *expression, Expression *operand)
{
    expression->operands[expression->operand_count++] = operand;
}

Expression *literal_of(Generator *generator, Scalar scalar, Number number)
{
    Expression *literal =
        new_expression(generator, EXPRESSION_LITERAL, vector_of(generator->program, scalar, 1), NULL, NULL);
    literal->numbers = arena_copy(generator->arena, &number, sizeof number);
    return literal;
}

Expression *use_of(Generator *generator, Variable *variable)
{
    Expression *use = new_expression(generator, EXPRESSION_VARIABLE, variable->type, NULL, NULL);
    use->variable = variable;
    return use;
}

Expression *binary(Generator *generator, Expression *left, const char *symbol, Expression *right)
{
    const Operator *operation = operator_spelled(symbol);
    const Type *type = operation->traits & COMPARES ? vector_of(generator->program, BOOL, 1) : left->type;
    Expression *result = new_expression(generator, EXPRESSION_OPERATOR, type, left, right);
    result->operation = operation;
    return result;
}

/* Converts so that the result is exact and defined: an integer is masked to 0..7 before it becomes a float, and a float
 * goes through int before it becomes unsigned. */
Expression *converted(Generator *generator, Expression *value, Scalar scalar)
{
    Scalar from = value->type->scalar;
    if (from == scalar)
        return value;
    if (scalars[from].family & INTEGERS && scalars[scalar].family == FLOATS)
        value = binary(generator, value, "&", literal_of(generator, from, 7));
    if (scalars[from].family == FLOATS && scalars[scalar].family == UNSIGNED)
        value = converted(generator, value, INT);
    return new_expression(generator, EXPRESSION_CONSTRUCTOR,
                          vector_of(generator->program, scalar, value->type->scalar_count), value, NULL);
}

static Family family_of(const Type *type)
{
    return type->kind < TYPE_ARRAY ? scalars[type->scalar].family : 0;
}

static Scalar random_scalar(Generator *generator)
{
    return scalar_at(PICK(generator, &generator->palette), 0);
}

Expression *random_literal(Generator *generator, const Type *type)
{
    Expression *literal = new_expression(generator, EXPRESSION_LITERAL, type, NULL, NULL);
    literal->numbers = random_numbers(generator, type);
    return literal;
}

static Scalar widened(Scalar narrow)
{
    return scalars[narrow].family == FLOATS ? FLOAT : scalars[narrow].family == SIGNED ? INT : UINT;
}

/* Going through an integer keeps a float small enough for half precision. */
Expression *random_narrowing(Generator *generator, const Type *narrow, int depth)
{
    Expression *integer = random_expression(generator, vector_of(generator->program, INT, narrow->scalar_count), depth);
    return converted(generator, converted(generator, integer, widened(narrow->scalar)), narrow->scalar);
}

static Expression *random_widening(Generator *generator, const Type *type)
{
    Variable *member = PICK(generator, &generator->narrow_members);
    if (type->kind > TYPE_VECTOR || type->scalar_count > member->type->scalar_count)
        return NULL;
    Expression *wide = converted(generator, use_of(generator, member), widened(member->type->scalar));
    return random_path(generator, converted(generator, wide, type->scalar), type, 0);
}

static Expression *random_leaf(Generator *generator, const Type *type, int depth)
{
    bool widens = generator->function && generator->narrow_members.count && chance(generator, 15);
    Expression *widening = widens ? random_widening(generator, type) : NULL;
    if (widening)
        return widening;
    Expression *place = chance(generator, 80) ? random_place(generator, type, false, depth) : NULL;
    return place ? place : random_literal(generator, type);
}

/* GL_EXT_shader_explicit_arithmetic_types, 4.1.10. */
static bool converts_implicitly(Scalar from, Scalar to)
{
    const ScalarFacts *source = &scalars[from], *target = &scalars[to];
    if (source->family == SIGNED && target->family == UNSIGNED)
        return source->bytes <= target->bytes;
    return source->family == target->family && source->bytes < target->bytes;
}

/* An expression for a context that converts implicitly to `type`. It may have a narrower type. */
static Expression *random_convertible(Generator *generator, const Type *type, int depth)
{
    Scalar from = random_scalar(generator);
    if (type->kind > TYPE_VECTOR || !converts_implicitly(from, type->scalar))
        return random_expression(generator, type, depth);
    Expression *narrow = random_expression(generator, vector_of(generator->program, from, type->scalar_count), depth);
    return new_expression(generator, EXPRESSION_IMPLICIT_CONVERSION, type, narrow, NULL);
}

static const Operator *random_operator(Generator *generator, const Type *type, unsigned mask, unsigned traits)
{
    if (type->kind == TYPE_MATRIX)
        mask |= ON_MATRICES, traits |= ON_MATRICES;
    const Operator *chosen = NULL;
    for (unsigned i = 0, count = 0; i < operator_count; i++)
        if (operators[i].families & family_of(type) && (operators[i].traits & mask) == traits &&
            below(generator, ++count) == 0)
            chosen = &operators[i];
    return chosen;
}

static Expression *random_right_operand(Generator *generator, const Operator *operation, const Type *type, int depth)
{
    Scalar scalar = type->scalar;
    if (operation->traits & BROADCASTS && chance(generator, 30))
        type = vector_of(generator->program, scalar, 1);
    if (operation->right == ANY_OPERAND)
        return (operation->function ? random_expression : random_convertible)(generator, type, depth);
    Expression *any = random_expression(generator, type, depth);
    if (operation->right == SHIFT_COUNT)
        return binary(generator, any, "&", literal_of(generator, scalar, 8 * (Number)scalars[scalar].bytes - 1));
    return binary(generator, binary(generator, any, "&", literal_of(generator, scalar, 15)), "+",
                  literal_of(generator, scalar, 1));
}

static Expression *apply_to(Generator *generator, const Operator *operation, const Type *type, const Type *operand_type,
                            int depth)
{
    if (!operation)
        return NULL;
    Expression *left = random_expression(generator, operand_type, depth);
    Expression *result = new_expression(generator, EXPRESSION_OPERATOR, type, left, NULL);
    result->operation = operation;
    if (operation->operand_count == 2)
        add_operand(result, random_right_operand(generator, operation, operand_type, depth));
    return result;
}

static Expression *random_arithmetic(Generator *generator, const Type *type, int depth)
{
    if (family_of(type) == BOOLS && chance(generator, 75))
        return NULL;
    return apply_to(generator, random_operator(generator, type, COMPARES, 0), type, type, depth);
}

static Expression *random_comparison(Generator *generator, const Type *type, int depth)
{
    if (family_of(type) != BOOLS)
        return NULL;
    const Type *compared = vector_of(generator->program, random_scalar(generator), type->scalar_count);
    return apply_to(generator, random_operator(generator, compared, COMPARES, COMPARES), type, compared, depth);
}

static Expression *random_pair(Generator *generator, ExpressionKind kind, const Type *type, const Type *left_type,
                               const Type *right_type, int depth)
{
    Expression *left = random_expression(generator, left_type, depth);
    return new_expression(generator, kind, type, left, random_expression(generator, right_type, depth));
}

static Expression *random_logic(Generator *generator, const Type *type, int depth)
{
    if (type->kind != TYPE_SCALAR || type->scalar != BOOL)
        return NULL;
    if (chance(generator, 70))
        return random_pair(generator, chance(generator, 50) ? EXPRESSION_AND : EXPRESSION_OR, type, type, type, depth);
    const Type *compared = PICK(generator, &generator->palette);
    Expression *equal = random_pair(generator, EXPRESSION_EQUAL, type, compared, compared, depth - 1);
    equal->negated = chance(generator, 50);
    return equal;
}

static Expression *random_product(Generator *generator, const Type *type, int depth)
{
    if (family_of(type) != FLOATS || type->scalar != FLOAT)
        return NULL;
    Program *program = generator->program;
    unsigned inner = 2 + below(generator, 2);
    const Type *left = vector_of(program, FLOAT, inner), *right = left;
    if (type->kind == TYPE_MATRIX)
        left = matrix_of(program, inner, type->parts[0]->part_count),
        right = matrix_of(program, type->part_count, inner);
    else if (type->kind == TYPE_VECTOR && chance(generator, 50))
        left = matrix_of(program, inner, type->part_count);
    else if (type->kind == TYPE_VECTOR)
        right = matrix_of(program, type->part_count, inner);
    Expression *product = random_pair(generator, EXPRESSION_PRODUCT, type, left, right, depth - 1);
    product->inner_size = inner;
    return product;
}

static Expression *random_conversion(Generator *generator, const Type *type, int depth)
{
    if (type->kind > TYPE_VECTOR)
        return NULL;
    const Type *from = vector_of(generator->program, random_scalar(generator), type->scalar_count);
    return converted(generator, random_expression(generator, from, depth), type->scalar);
}

static Expression *random_constructor(Generator *generator, const Type *type, int depth)
{
    if (type->kind == TYPE_SCALAR)
        return NULL;
    Expression *constructor = new_expression(generator, EXPRESSION_CONSTRUCTOR, type, NULL, NULL);
    bool is_vector = type->kind == TYPE_VECTOR;
    unsigned count = is_vector && chance(generator, 20) ? 1 : type->part_count;
    for (unsigned i = 0, width; i < count; i += width) {
        width = is_vector ? 1 + below(generator, count - i) : 1;
        const Type *part = is_vector ? vector_of(generator->program, type->scalar, width) : type->parts[i];
        add_operand(constructor, random_expression(generator, part, depth - 1));
    }
    return constructor;
}

static Expression *random_extraction(Generator *generator, const Type *type, int depth)
{
    const Type *whole = PICK(generator, &generator->palette);
    if (whole == type || !contains(whole, type))
        return NULL;
    return random_path(generator, random_expression(generator, whole, depth), type, depth);
}

static Expression *random_conditional(Generator *generator, const Type *type, int depth)
{
    Expression *conditional =
        random_pair(generator, EXPRESSION_CONDITIONAL, type, vector_of(generator->program, BOOL, 1), type, depth);
    add_operand(conditional, random_expression(generator, type, depth));
    return conditional;
}

static Expression *random_sequence(Generator *generator, const Type *type, int depth)
{
    if (!generator->function)
        return NULL;
    Expression *effect = random_effect(generator, depth);
    return new_expression(generator, EXPRESSION_SEQUENCE, type, effect, random_expression(generator, type, depth));
}

static Expression *random_assignment(Generator *generator, const Type *type, int depth)
{
    Expression *target = random_place(generator, type, true, depth);
    if (!target)
        return NULL;
    Expression *assignment = new_expression(generator, EXPRESSION_ASSIGNMENT, type, target, NULL);
    if (family_of(type) & NUMBERS && chance(generator, 20)) {
        assignment->kind = chance(generator, 50) ? EXPRESSION_PREFIX_STEP : EXPRESSION_POSTFIX_STEP;
        assignment->operation = operator_spelled(chance(generator, 50) ? "+" : "-");
        return assignment;
    }
    if (chance(generator, 45))
        assignment->operation = random_operator(generator, type, COMPOUNDS, COMPOUNDS);
    add_operand(assignment, assignment->operation ? random_right_operand(generator, assignment->operation, type, depth)
                                                  : random_convertible(generator, type, depth));
    return assignment;
}

Expression *random_call(Generator *generator, Function *function, int depth)
{
    Expression *call = new_expression(generator, EXPRESSION_CALL, function->type, NULL, NULL);
    call->function = function;
    FOR_EACH(parameter, &function->parameters) {
        Expression *argument = (*parameter)->mode & MODE_OUT ? random_place(generator, (*parameter)->type, true, depth)
                                                             : random_convertible(generator, (*parameter)->type, depth);
        if (!argument)
            return NULL;
        add_operand(call, argument);
    }
    return call;
}

static Expression *random_call_for(Generator *generator, const Type *type, int depth)
{
    Function *function = generator->functions.count ? PICK(generator, &generator->functions) : NULL;
    if (!function || !function->type || !contains(function->type, type))
        return NULL;
    Expression *call = random_call(generator, function, depth);
    return call ? random_path(generator, call, type, depth) : NULL;
}

Expression *random_effect(Generator *generator, int depth)
{
    Variable *variable = random_variable(generator, NULL, true);
    return random_assignment(generator, random_part(generator, variable->type), depth);
}

Expression *random_expression(Generator *generator, const Type *type, int depth)
{
    static const struct {
        Expression *(*make)(Generator *generator, const Type *type, int depth);
        unsigned percent;
    } forms[] = {
        {random_leaf, 17},       {random_arithmetic, 22}, {random_comparison, 18}, {random_logic, 9},
        {random_product, 5},     {random_conversion, 5},  {random_constructor, 6}, {random_extraction, 4},
        {random_conditional, 3}, {random_sequence, 1},    {random_assignment, 4},  {random_call_for, 6},
    };
    Expression *expression = depth <= 0 ? random_leaf(generator, type, 0) : NULL;
    while (!expression) {
        unsigned form = 0;
        for (unsigned draw = below(generator, 100); draw >= forms[form].percent; form++)
            draw -= forms[form].percent;
        expression = forms[form].make(generator, type, depth - 1);
    }
    return expression;
}
