#include "sema/link/zero_init.h"

#include "sema/analyzer/nodes.h"
#include "sema/program/memory_layout.h"
#include "sema/program/precision.h"
#include "sema/program/walk.h"

/* Handles have no zero, and nor has a type that the shader spells in SPIR-V. An array of references is built element by
 * element, so it needs a known length. */
static bool has_zero(const Type *type)
{
    bool is_generic = type->contains & CONTAINS_GENERIC && without_arrays(type)->kind != TYPE_CONTAINER;
    return type != VOID_TYPE && !(type->contains & CONTAINS_OPAQUE) && !is_generic &&
           !(type->contains & CONTAINS_REFERENCE && type->contains & CONTAINS_SPECIALIZED_SIZE);
}

/* SPIR-V has no null constant of a buffer reference, so that is made from an address. */
static Expression *zero_value(Unit *unit, const Type *type, Range range)
{
    if (type->kind == TYPE_REFERENCE) {
        Expression *address = zero_value(unit, vector_type(SCALAR_UINT, 2), range);
        return new_expression(unit->arena, EXPRESSION_CONVERT, type, range, &address, 1);
    }
    if (is_numeric(type) && type->scalar != SCALAR_FLOAT_UE8M0)
        return literal_expression(unit->arena, uniform_constant(unit->arena, type, 0), range);
    if (!(type->contains & CONTAINS_REFERENCE))
        return new_expression(unit->arena, EXPRESSION_ZERO, type, range, NULL, 0);
    Expression **parts = NEW_ARRAY(unit->arena, Expression *, part_count(type));
    for (uint32_t i = 0; i < part_count(type); i++)
        parts[i] = i && type->kind == TYPE_ARRAY ? parts[0] : zero_value(unit, part_type(type, i), range);
    return new_expression(unit->arena, EXPRESSION_CONSTRUCT, type, range, parts, part_count(type));
}

static Expression *assignment_of(Unit *unit, Expression *target, Expression *value)
{
    Expression *assignment =
        new_expression(unit->arena, EXPRESSION_ASSIGN, target->type, target->range, (Expression *[]){target, value}, 2);
    assignment->operation = TOKEN_ASSIGN;
    access_root(target)->variable->is_assigned = true;
    return assignment;
}

static void prepend(Unit *unit, Statement **list, Statement statement)
{
    statement.next = *list;
    *list = arena_copy(unit->arena, &statement, sizeof statement);
}

static void assign_first(Unit *unit, Function *function, Expression *target, Expression *value)
{
    prepend(unit, &function->body->body,
            (Statement){STATEMENT_EXPRESSION, function->range, .expression = assignment_of(unit, target, value)});
}

/* Locals */

static bool needs_zero(const Variable *variable)
{
    return variable->is_used && !variable->constness && has_zero(variable->type);
}

/* A later case sees an earlier one's variable without passing its declaration, so the declaration moves before the
 * switch, and leaves an assignment behind. */
static void hoist_from_switch(Unit *unit, Statement *statement)
{
    Statement *selection = arena_copy(unit->arena, statement, sizeof *statement);
    *statement = (Statement){STATEMENT_BLOCK, selection->range, selection->next, .body = selection};
    selection->next = NULL;
    VariableList variables = selection->selection.variables;
    selection->selection.variables.count = 0;
    FOR_EACH(entry, &variables) {
        Variable *variable = *entry;
        variable->spans_cases = !needs_zero(variable);
        if (variable->spans_cases)
            variables.items[selection->selection.variables.count++] = variable;
        else
            prepend(unit, &statement->body,
                    (Statement){STATEMENT_DECLARE, variable->range,
                                .expression = zero_value(unit, variable->type, variable->range), .variable = variable});
    }
}

/* Casts away const, since the linker owns the tree. */
static Exit initialize_local_to_zero(void *user, const Statement *visited, Exit exit)
{
    Unit *unit = user;
    Statement *statement = (Statement *)visited;
    if (statement->kind == STATEMENT_SWITCH && statement->selection.variables.count)
        hoist_from_switch(unit, statement);
    if (statement->kind != STATEMENT_DECLARE || !needs_zero(statement->variable))
        return exit;
    Variable *variable = statement->variable;
    if (!statement->expression)
        statement->expression = zero_value(unit, variable->type, variable->range);
    if (variable->spans_cases) {
        statement->kind = STATEMENT_EXPRESSION;
        statement->expression =
            assignment_of(unit, variable_expression(unit->arena, variable, variable->range), statement->expression);
    }
    return exit;
}

static void initialize_function(Unit *unit, Function *function)
{
    Walker walker = {unit->arena, unit, .ignored_expressions = UINT32_MAX, .leave_statement = initialize_local_to_zero};
    walk_statements(&walker, function->body);
    for (uint32_t i = function->parameter_count; i-- > 0;) {
        Variable *parameter = function->locals.items[i];
        if (parameter->qualifiers.storage == QUALIFIER_out &&
            !(parameter->qualifiers.words & QUALIFIERS_by_reference) && has_zero(parameter->type))
            assign_first(unit, function, variable_expression(unit->arena, parameter, function->range),
                         zero_value(unit, parameter->type, function->range));
    }
    Statement **end = &function->body->body;
    while (*end && (*end)->kind != STATEMENT_RETURN)
        end = &(*end)->next;
    Range brace = {function->body->range.end - 1, function->body->range.end};
    if (!*end && has_zero(function->result))
        prepend(unit, end,
                (Statement){STATEMENT_RETURN, brace, .expression = zero_value(unit, function->result, brace)});
}

/* Outputs */

static Expression *part_expression(Unit *unit, Expression *whole, uint32_t index)
{
    bool is_member = whole->type->kind == TYPE_STRUCT;
    Expression *operands[] = {
        whole, literal_expression(unit->arena, scalar_constant(unit->arena, SCALAR_INT, index), whole->range)};
    Expression *part = new_expression(unit->arena, is_member ? EXPRESSION_MEMBER : EXPRESSION_INDEX,
                                      part_type(whole->type, index), whole->range, operands, is_member ? 1 : 2);
    part->member = is_member ? index : 0;
    part->precision = precision_of(part);
    return part;
}

/* A block is written member by member, and so is whatever holds 16-bit numbers, since the shader may be allowed no
 * aggregate values of those. A built-in member that the shader never names is left out: writing it could need a
 * feature. */
static void zero_output(Unit *unit, Expression *target)
{
    const Type *type = target->type;
    if (is_numeric(type) || (!block_of(type) && !(type->contains & (CONTAINS_8_BIT | CONTAINS_16_BIT)))) {
        assign_first(unit, unit->program.main, target, zero_value(unit, type, target->range));
        return;
    }
    for (uint32_t i = part_count(type); i-- > 0;) {
        const Member *member = type->kind == TYPE_STRUCT ? &type->structure->members.items[i] : NULL;
        if (!member || !member->builtin || member->is_used)
            zero_output(unit, part_expression(unit, target, i));
    }
}

/* The invocations of a tessellation control or mesh shader share their outputs, so one's zero could undo another's
 * result. An output without a location is one that automatic locations left out, as unused. */
static bool is_own_output(const Unit *unit, const Variable *variable)
{
    const Structure *block = block_of(variable->type);
    Stage stage = unit->language.stage;
    return variable->storage_class == SpvStorageClassOutput && stage != STAGE_TESS_CONTROL && stage != STAGE_MESH &&
           stage != STAGE_TASK && !variable->is_stray && has_zero(variable->type) &&
           (variable->is_used || (!variable->builtin && (variable->assigned->location.is_set ||
                                                         (block && block->members.items[0].location.is_set))));
}

void initialize_to_zero(Unit *unit)
{
    Program *program = &unit->program;
    FOR_EACH(function, &program->functions)
        if ((*function)->body && (*function)->is_reached)
            initialize_function(unit, *function);
    for (uint32_t i = program->globals.count; i-- > 0;) {
        Variable *global = program->globals.items[i];
        if (global->storage_class == SpvStorageClassPrivate && !global->initializer && global->is_used &&
            has_zero(global->type) && !(is_library(program) && global->type->contains & CONTAINS_REFERENCE))
            global->initializer = zero_value(unit, global->type, global->range);
        else if (!is_library(program) && is_own_output(unit, global))
            zero_output(unit, variable_expression(unit->arena, global, program->main->range));
    }
}
