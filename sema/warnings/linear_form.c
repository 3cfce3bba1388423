#include "sema/warnings/linear_form.h"

#include <stdlib.h>

/* These keep the time for one expression constant, and its arithmetic far from overflow. */
enum { MOST_NODES_READ = 160, LARGEST_FACTOR = 1 << 24 };

typedef struct {
    const Linter *linter;
    LinearForm *form;
    uint32_t nodes_read, variables_read;
} FormReader;

int64_t count_local_ids(const Linter *linter, uint32_t axis)
{
    if (axis == 3)
        return count_local_ids(linter, 0) * count_local_ids(linter, 1) * count_local_ids(linter, 2);
    uint64_t size = linter->unit->program.workgroup_size->operands[axis]->constant->bits[0];
    return size < UINT16_MAX ? (int64_t)size : UINT16_MAX;
}

static bool add_term(LinearForm *form, LinearTerm term)
{
    for (uint32_t i = 0; i < form->count; i++) {
        LinearTerm *known = &form->terms[i];
        if (known->kind != term.kind || known->symbol != term.symbol || known->axis != term.axis)
            continue;
        known->factor += term.factor;
        if (!known->factor)
            *known = form->terms[--form->count];
        return true;
    }
    if (form->count == COUNT_OF(form->terms) || llabs(term.factor) > LARGEST_FACTOR)
        return false;
    form->terms[form->count] = term;
    form->count += term.factor != 0;
    return true;
}

static bool add_id(FormReader *reader, SpvBuiltIn builtin, uint32_t axis, int64_t factor)
{
    LinearForm *form = reader->form;
    if (!reader->linter->unit->program.workgroup_size)
        return false;
    if (builtin == SpvBuiltInLocalInvocationId || builtin == SpvBuiltInLocalInvocationIndex)
        return add_term(form,
                        (LinearTerm){TERM_LOCAL_ID, NULL, builtin == SpvBuiltInLocalInvocationId ? axis : 3, factor});
    if (builtin == SpvBuiltInWorkgroupId)
        return add_term(form, (LinearTerm){TERM_WORKGROUP_ID, NULL, axis, factor});
    return builtin == SpvBuiltInGlobalInvocationId && add_id(reader, SpvBuiltInLocalInvocationId, axis, factor) &&
           add_id(reader, SpvBuiltInWorkgroupId, axis, factor * count_local_ids(reader->linter, axis));
}

/* A specialization constant counts only if it is the workgroup's size, so that it agrees with count_local_ids. */
static bool read_constant(const Expression *expression, uint32_t component, int64_t *value)
{
    const Expression *root = expression;
    while (root->constness == CONSTNESS_SPECIALIZED && root->operand_count && root->kind != EXPRESSION_BINARY)
        root = root->operands[0];
    if (!expression->constant || !is_numeric(expression->type) ||
        (root->constness == CONSTNESS_SPECIALIZED && (root->kind != EXPRESSION_VARIABLE || root->variable->name)))
        return false;
    Scalar scalar = expression->type->scalar;
    uint32_t index = expression->type->kind == TYPE_SCALAR ? 0 : component;
    *value = scalar == SCALAR_UINT ? (int32_t)expression->constant->bits[index]
                                   : constant_integer(expression->constant, index);
    return *value >= -LARGEST_FACTOR && *value <= LARGEST_FACTOR;
}

/* Whether it is made of constants, uniforms and the workgroup's id alone. */
static bool is_plainly_uniform(FormReader *reader, const Expression *expression)
{
    if (++reader->nodes_read > MOST_NODES_READ || expression->constness)
        return expression->constness;
    if (expression->kind == EXPRESSION_VARIABLE) {
        const Variable *variable = expression->variable;
        const Expression *value = only_value(reader->linter, variable);
        if (value || variable->builtin)
            return value ? is_plainly_uniform(reader, value)
                         : (variable->builtin->traits & TRAIT_same_in_workgroup) != 0;
        return variable->storage_class == SpvStorageClassUniform ||
               variable->storage_class == SpvStorageClassPushConstant ||
               variable->storage_class == SpvStorageClassUniformConstant;
    }
    bool is_uniform =
        is_access(expression) || (expression->kind >= EXPRESSION_CONVERT && expression->kind <= EXPRESSION_BINARY);
    for (uint32_t i = 0; is_uniform && i < expression->operand_count; i++)
        is_uniform = is_plainly_uniform(reader, expression->operands[i]);
    return is_uniform;
}

static bool add_multiple(FormReader *reader, const Expression *expression, uint32_t component, int64_t factor);

static bool add_binary(FormReader *reader, const Expression *binary, uint32_t component, int64_t factor)
{
    const Expression *left = binary->operands[0], *right = binary->operands[1];
    int64_t value;
    switch (binary->operation) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
        return add_multiple(reader, left, component, factor) &&
               add_multiple(reader, right, component, binary->operation == TOKEN_PLUS ? factor : -factor);
    case TOKEN_STAR:
        if (read_constant(left, component, &value))
            return add_multiple(reader, right, component, factor * value);
        return read_constant(right, component, &value) && add_multiple(reader, left, component, factor * value);
    case TOKEN_SHIFT_LEFT:
        return read_constant(right, component, &value) && value >= 0 && value < 24 &&
               add_multiple(reader, left, component, factor * ((int64_t)1 << value));
    default:
        return false;
    }
}

static bool add_constructed(FormReader *reader, const Expression *vector, uint32_t component, int64_t factor)
{
    uint32_t i = 0;
    for (; i + 1 < vector->operand_count && component >= vector->operands[i]->type->scalar_count; i++)
        component -= vector->operands[i]->type->scalar_count;
    return add_multiple(reader, vector->operands[i], component, factor);
}

static bool add_variable_term(FormReader *reader, const Variable *variable, uint32_t component, int64_t factor)
{
    if (variable->builtin)
        return add_id(reader, variable->builtin->builtin, component, factor);
    const Expression *value = only_value(reader->linter, variable);
    uint32_t variables_before = reader->variables_read;
    reader->variables_read += !value;
    if (!value)
        return variable->qualifiers.storage != QUALIFIER_uniform &&
               add_term(reader->form, (LinearTerm){TERM_VARIABLE, variable, component, factor});
    bool is_linear = add_multiple(reader, value, component, factor);
    uint32_t index = variable->is_global ? 0 : variable->index;
    if (reader->variables_read != variables_before && index < reader->form->oldest_copy)
        reader->form->oldest_copy = index;
    return is_linear;
}

static bool add_operands(FormReader *reader, const Expression *expression, uint32_t component, int64_t factor)
{
    int64_t value;
    if (expression->constness) {
        if (!read_constant(expression, component, &value))
            return false;
        reader->form->constant += factor * value;
        return true;
    }
    switch (expression->kind) {
    case EXPRESSION_VARIABLE:
        return add_variable_term(reader, expression->variable, component, factor);
    case EXPRESSION_SWIZZLE:
        return add_multiple(reader, expression->operands[0], expression->swizzle[component], factor);
    case EXPRESSION_CONVERT:
        return add_multiple(reader, expression->operands[0], component, factor);
    case EXPRESSION_CONSTRUCT:
        return add_constructed(reader, expression, component, factor);
    case EXPRESSION_UNARY:
        return expression->operation == TOKEN_MINUS &&
               add_multiple(reader, expression->operands[0], component, -factor);
    case EXPRESSION_BINARY:
        return add_binary(reader, expression, component, factor);
    default:
        return false;
    }
}

/* What has no linear form of its own may still be one term. */
static bool add_multiple(FormReader *reader, const Expression *expression, uint32_t component, int64_t factor)
{
    const Type *type = expression->type;
    if (++reader->nodes_read > MOST_NODES_READ || llabs(factor) > LARGEST_FACTOR ||
        (type->kind != TYPE_SCALAR && type->kind != TYPE_VECTOR) || !is_integer(type->scalar) ||
        scalar_width(type->scalar) < 16)
        return false;
    component = type->kind == TYPE_SCALAR ? 0 : component;
    LinearForm before = *reader->form;
    if (add_operands(reader, expression, component, factor))
        return true;
    *reader->form = before;
    return is_plainly_uniform(reader, expression) &&
           add_term(reader->form, (LinearTerm){TERM_UNIFORM, expression, component, factor});
}

bool find_linear_form(const Linter *linter, const Expression *expression, uint32_t component, LinearForm *form)
{
    *form = (LinearForm){.oldest_copy = UINT32_MAX};
    return add_multiple(&(FormReader){linter, form}, expression, component, 1);
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : llabs(a);
}

/* What the operator divides by: 'x >> 6' and 'x & ~63' tell apart only what 'x / 64' does. 0 if it does not. */
static int64_t divisor_of(const Expression *binary, uint32_t component)
{
    int64_t value;
    if (!read_constant(binary->operands[1], component, &value))
        return 0;
    if (binary->operation == TOKEN_SHIFT_RIGHT)
        return value >= 0 && value < 24 ? (int64_t)1 << value : 0;
    return binary->operation == TOKEN_SLASH ? value : binary->operation == TOKEN_AMPERSAND ? value & -value : 0;
}

/* The uniform terms add up to a multiple of `tile`, which divides the divisor. So the quotient is uniform if the rest
 * of the sum stays between two multiples of `tile`. With a divisor of 1, that is if no local id is left in it. */
static bool is_uniform_quotient(const Linter *linter, const LinearForm *form, int64_t divisor)
{
    int64_t tile = divisor, least = form->constant, spread = 0;
    for (const LinearTerm *term = form->terms; term < form->terms + form->count; term++) {
        if (term->kind == TERM_VARIABLE || (term->kind == TERM_LOCAL_ID && divisor == 1))
            return false;
        if (term->kind != TERM_LOCAL_ID) {
            tile = common_divisor(tile, term->factor);
            continue;
        }
        int64_t count = count_local_ids(linter, term->axis);
        int64_t extent = term->factor * ((count < LARGEST_FACTOR ? count : LARGEST_FACTOR) - 1);
        least += extent < 0 ? extent : 0;
        spread += llabs(extent);
    }
    return (least % tile + tile) % tile + spread < tile;
}

bool is_same_in_workgroup(const Linter *linter, const Expression *binary, uint32_t component)
{
    bool is_difference = binary->operation == TOKEN_MINUS;
    int64_t divisor = is_difference ? 1 : divisor_of(binary, component);
    LinearForm form;
    return divisor > 0 && find_linear_form(linter, is_difference ? binary : binary->operands[0], component, &form) &&
           is_uniform_quotient(linter, &form, divisor);
}

/* The count is (limit - start + step - 1) / step. */
bool has_uniform_trip_count(const Linter *linter, const Statement *loop)
{
    const Statement *start = loop->loop.start;
    const Expression *test = loop->expression, *step = loop->loop.step;
    if (!start || start->kind != STATEMENT_DECLARE || !start->expression || !step || !test ||
        test->kind != EXPRESSION_BINARY || test->operation != TOKEN_LESS ||
        test->operands[0]->kind != EXPRESSION_VARIABLE || test->operands[0]->variable != start->variable ||
        assigned_variable(step) != start->variable || step->operation != TOKEN_PLUS)
        return false;
    LinearForm form = {0};
    FormReader reader = {linter, &form};
    if (!is_plainly_uniform(&reader, step->operands[1]) || !add_multiple(&reader, test->operands[1], 0, 1) ||
        !add_multiple(&reader, start->expression, 0, -1))
        return false;
    int64_t stride;
    stride = read_constant(step->operands[1], 0, &stride) && stride > 0 ? stride : 1;
    form.constant += stride - 1;
    return is_uniform_quotient(linter, &form, stride);
}
