#include "sema/link/dispatch.h"

#include "sema/analyzer/nodes.h"
#include "sema/program/builtin.h"
#include "sema/program/walk.h"

/* For one call, and for all. Each choice takes five ids or more, so a module cannot hold more than the second. */
enum { MOST_CHOICES = 4096, MOST_CHOICES_IN_ALL = 1000000 };

typedef struct {
    const Relocator *relocator;
    Unit *unit;
    VECTOR(Expression **) calls;
    VECTOR(Expression *) assignments; /* to the temporaries of the current call */
    uint64_t choices;                 /* that the collected calls will need */
} Dispatcher;

static bool may_select_handle(const Expression *operand)
{
    return has_handles(operand->type) && !has_trait(operand->type, TRAIT_counter);
}

static bool is_variable_index(const Relocator *relocator, const Expression *operand)
{
    return operand->kind == EXPRESSION_INDEX && operand->operands[1]->constness != CONSTNESS_CONSTANT &&
           is_relocated(relocator, operand);
}

/* Finds a subscript in the operands that selects a relocated handle with a non-constant index; NULL if none does. */
static Expression *find_variable_index(const Relocator *relocator, const Expression *parent)
{
    for (uint32_t i = 0; i < parent->operand_count; i++) {
        Expression *operand = parent->operands[i];
        if (!may_select_handle(operand))
            continue;
        Expression *found = is_variable_index(relocator, operand) ? operand : find_variable_index(relocator, operand);
        if (found)
            return found;
    }
    return NULL;
}

/* The product of the lengths that such subscripts range over, or some number past the limit. */
static uint64_t count_choices(const Relocator *relocator, const Expression *parent)
{
    uint64_t count = 1;
    for (uint32_t i = 0; i < parent->operand_count && count <= MOST_CHOICES; i++) {
        const Expression *operand = parent->operands[i];
        if (!may_select_handle(operand))
            continue;
        count *= count_choices(relocator, operand);
        if (is_variable_index(relocator, operand) && operand->operands[0]->type->length)
            count *= operand->operands[0]->type->length;
    }
    return count <= MOST_CHOICES ? count : MOST_CHOICES + 1;
}

/* The limits are checked before any copy is made, so that a refusal is quick. */
static bool collect_call(void *user, Expression **slot)
{
    Dispatcher *dispatcher = user;
    const Expression *call = *slot;
    if ((call->kind != EXPRESSION_CALL && call->kind != EXPRESSION_BUILTIN) ||
        !find_variable_index(dispatcher->relocator, call))
        return true;
    uint64_t choices = count_choices(dispatcher->relocator, call);
    dispatcher->choices += choices;
    if (choices > MOST_CHOICES || dispatcher->choices > MOST_CHOICES_IN_ALL)
        report_fatal(dispatcher->unit->context, call->range,
                     "%s among more than the limit of %d sets of handles: declare an array of them outside the struct",
                     choices > MOST_CHOICES ? "this call chooses" : "the calls so far choose",
                     choices > MOST_CHOICES ? MOST_CHOICES : MOST_CHOICES_IN_ALL);
    PUSH(dispatcher->unit->arena, &dispatcher->calls, slot);
    return true;
}

/* Evaluating the arguments, once and in order */

/* Moves the value into a temporary. That is a global, since the call may be in a global's initializer. GLSL has no
 * recursion, so no other activation of the function can overwrite it. */
static void hoist_value(Dispatcher *dispatcher, Expression **slot)
{
    Unit *unit = dispatcher->unit;
    Expression *value = *slot;
    if (value->constness)
        return;
    Qualifiers qualifiers = {.precision = value->precision};
    /* NonUniform does not follow a value through a global, and this one may go on to index descriptors. */
    if (unit->program.uses_nonuniform && value->type->kind == TYPE_SCALAR && is_integer(value->type->scalar))
        qualifiers.words = QUALIFIER_BIT(nonuniformEXT);
    Variable *temporary = new_global(unit, intern(unit->context, "argument"), value->range, value->type, qualifiers);
    temporary->is_assigned = true;
    Expression *assignment =
        new_expression(unit->arena, EXPRESSION_ASSIGN, value->type, value->range,
                       (Expression *[]){variable_expression(unit->arena, temporary, value->range), value}, 2);
    assignment->operation = TOKEN_ASSIGN;
    PUSH(unit->arena, &dispatcher->assignments, assignment);
    *slot = variable_expression(unit->arena, temporary, value->range);
}

/* A handle, or an lvalue that the call writes, cannot be copied to a temporary. Only its indices are hoisted. */
static void hoist_indices(Dispatcher *dispatcher, Expression *place)
{
    for (uint32_t i = 0; i < place->operand_count; i++)
        if (has_handles(place->operands[i]->type) || (i == 0 && is_access(place)))
            hoist_indices(dispatcher, place->operands[i]);
        else
            hoist_value(dispatcher, &place->operands[i]);
}

static bool is_passed_by_value(const Expression *call, uint32_t index)
{
    if (has_handles(call->operands[index]->type))
        return false;
    if (call->kind == EXPRESSION_CALL)
        return call->function->locals.items[index]->qualifiers.storage == QUALIFIER_in;
    return index >= call->builtin->row->parameter_count ||
           !(builtin_parameter(call, index)->modifiers & (PARAMETER_REFERENCE | PARAMETER_OUT));
}

/* Choosing */

static bool copy_node(void *user, Expression **slot)
{
    *slot = arena_copy(user, *slot, sizeof(Expression) + (*slot)->operand_count * sizeof(Expression *));
    return true;
}

static Expression *copy_tree(Arena *arena, Expression *tree)
{
    visit_expression(arena, &tree, copy_node, arena);
    return tree;
}

static Expression *number_like(Arena *arena, const Expression *index, uint32_t number)
{
    return literal_expression(arena, scalar_constant(arena, index->type->scalar, number), index->range);
}

static Expression *choose_call(Dispatcher *dispatcher, Expression *call);

/* Builds a binary search for `index` in [first, end). An index that is out of range selects the nearest element. */
static Expression *choose_element(Dispatcher *dispatcher, Expression *call, Expression *index, uint32_t first,
                                  uint32_t end)
{
    Arena *arena = dispatcher->unit->arena;
    if (end - first < 2) {
        Expression *copy = copy_tree(arena, call);
        find_variable_index(dispatcher->relocator, copy)->operands[1] = number_like(arena, index, first);
        return choose_call(dispatcher, copy);
    }
    uint32_t middle = first + (end - first) / 2;
    Expression *test = new_expression(arena, EXPRESSION_BINARY, SCALAR_TYPE(BOOL), index->range,
                                      (Expression *[]){copy_tree(arena, index), number_like(arena, index, middle)}, 2);
    test->operation = TOKEN_LESS;
    Expression *lower = choose_element(dispatcher, call, index, first, middle);
    Expression *upper = choose_element(dispatcher, call, index, middle, end);
    Expression *choice =
        new_expression(arena, EXPRESSION_CONDITIONAL, call->type, call->range, (Expression *[]){test, lower, upper}, 3);
    choice->precision = call->precision;
    return choice;
}

static Expression *choose_call(Dispatcher *dispatcher, Expression *call)
{
    Expression *access = find_variable_index(dispatcher->relocator, call);
    return access ? choose_element(dispatcher, call, access->operands[1], 0, access->operands[0]->type->length) : call;
}

static Expression *dispatch(Dispatcher *dispatcher, Expression *call)
{
    dispatcher->assignments.count = 0;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (is_passed_by_value(call, i))
            hoist_value(dispatcher, &call->operands[i]);
        else
            hoist_indices(dispatcher, call->operands[i]);
    Expression *result = choose_call(dispatcher, call);
    for (uint32_t i = dispatcher->assignments.count; i-- > 0;) {
        result = new_expression(dispatcher->unit->arena, EXPRESSION_SEQUENCE, call->type, call->range,
                                (Expression *[]){dispatcher->assignments.items[i], result}, 2);
        result->precision = call->precision;
    }
    return result;
}

void dispatch_on_handle_indices(const Relocator *relocator, Unit *unit)
{
    Dispatcher dispatcher = {relocator, unit};
    visit_program(unit->arena, &unit->program, collect_call, &dispatcher);
    /* Backwards, so that a call nested in another's arguments is rewritten before the outer rewrite moves it. */
    for (uint32_t i = dispatcher.calls.count; i-- > 0;)
        *dispatcher.calls.items[i] = dispatch(&dispatcher, *dispatcher.calls.items[i]);
}
