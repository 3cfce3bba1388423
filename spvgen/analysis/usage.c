#include "spvgen/analysis/usage.h"

#include "sema/program/access.h"
#include "sema/program/builtin.h"
#include "sema/program/intrinsic.h"
#include "spvgen/analysis/tree.h"

typedef struct {
    Arena *arena;
    Usage usage;
    FunctionUsage *function;
    VECTOR(const Expression *) chain;
    uint32_t span_start;  /* in the function's writes: where a loop last began */
    uint32_t local_count; /* declared so far */
} Surveyor;

static void note_write(Surveyor *surveyor, const Expression *target)
{
    const Expression *root = storage_root(target);
    VariableList *writes = &surveyor->function->writes;
    if (root->kind == EXPRESSION_VARIABLE && !root->variable->is_global &&
        (writes->count <= surveyor->span_start || LAST(writes) != root->variable))
        PUSH(surveyor->arena, writes, root->variable);
}

static void note_address(Surveyor *surveyor, const Expression *access, uint8_t reason)
{
    const Expression *root = storage_root(access);
    if (root->kind != EXPRESSION_VARIABLE || root->constness)
        return;
    const Variable *variable = root->variable;
    (variable->is_global ? surveyor->usage.addresses : surveyor->function->addresses)[variable->index] |= reason;
}

/* An instruction that a shader declares writes through its 'out' parameters itself. */
static void note_user_call(Surveyor *surveyor, const Expression *call)
{
    surveyor->usage.functions[call->function->index].call_count++;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const Qualifiers *parameter = &call->function->locals.items[i]->qualifiers;
        bool is_written = parameter->storage != QUALIFIER_in;
        if (is_written)
            note_write(surveyor, call->operands[i]);
        if (HAS_QUALIFIER(parameter, spirv_by_reference) || (is_written && is_spirv_instruction(call->function)))
            note_address(surveyor, call->operands[i], ADDRESS_FOR_ARGUMENT);
    }
}

static void note_builtin_call(Surveyor *surveyor, const Expression *call)
{
    for (uint32_t i = 0; i < call->operand_count && i < call->builtin->row->parameter_count; i++) {
        uint8_t modifiers = builtin_parameter(call, i)->modifiers;
        if (modifiers & PARAMETER_REFERENCE)
            note_address(surveyor, call->operands[i], ADDRESS_FOR_ARGUMENT);
        else if (modifiers & PARAMETER_OUT)
            note_write(surveyor, call->operands[i]);
    }
}

static void survey_operation(Surveyor *surveyor, const Expression *expression);

static void survey_expression(Surveyor *surveyor, const Expression *expression)
{
    if (!expression || expression->constness)
        return;
    if (expression->kind != EXPRESSION_VARIABLE)
        survey_operation(surveyor, expression);
    else if (expression->type->contains & CONTAINS_SPECIALIZED_SIZE)
        surveyor->function->names_specialized_array |= expression->variable->storage_class == SpvStorageClassPrivate;
}

static void survey_chain(Surveyor *surveyor, const Expression *expression)
{
    uint32_t base = surveyor->chain.count;
    for (; is_chain_link(expression); expression = expression->operands[0])
        PUSH(surveyor->arena, &surveyor->chain, expression->operands[1]);
    survey_expression(surveyor, expression);
    while (surveyor->chain.count > base)
        survey_expression(surveyor, surveyor->chain.items[--surveyor->chain.count]);
}

static void survey_operation(Surveyor *surveyor, const Expression *expression)
{
    Expression *const *operands = expression->operands;
    ExpressionKind kind = expression->kind;
    if (is_chain_link(expression) && is_chain_link(operands[0])) {
        survey_chain(surveyor, expression);
        return;
    }
    for (uint32_t i = 0; i < expression->operand_count; i++)
        survey_expression(surveyor, operands[i]);
    if (kind == EXPRESSION_ASSIGN || kind == EXPRESSION_POST_ASSIGN)
        note_write(surveyor, operands[0]);
    else if (kind == EXPRESSION_INDEX && operands[1]->constness != CONSTNESS_CONSTANT &&
             operands[0]->type->kind != TYPE_VECTOR)
        note_address(surveyor, operands[0], ADDRESS_FOR_INDEX);
    else if (kind == EXPRESSION_CALL || kind == EXPRESSION_FUNCTION)
        note_user_call(surveyor, expression);
    else if (kind == EXPRESSION_BUILTIN)
        note_builtin_call(surveyor, expression);
}

static void survey_statements(Surveyor *surveyor, const Statement *statements);

static void survey_loop(Surveyor *surveyor, const Statement *loop)
{
    LoopUsage *span = &surveyor->function->loops[loop->loop.index];
    span->first_write = surveyor->span_start = surveyor->function->writes.count;
    span->first_local = surveyor->local_count;
    survey_statements(surveyor, loop->loop.tests_last ? loop->body : loop->loop.before_condition);
    survey_expression(surveyor, loop->expression);
    survey_expression(surveyor, loop->loop.step);
    survey_statements(surveyor, loop->loop.tests_last ? NULL : loop->body);
    span->end_write = surveyor->function->writes.count;
}

static void survey_statement(Surveyor *surveyor, const Statement *statement)
{
    StatementKind kind = statement->kind;
    for (; kind == STATEMENT_IF && is_else_if(statement->otherwise); statement = statement->otherwise) {
        surveyor->function->edges++;
        survey_expression(surveyor, statement->expression);
        survey_statements(surveyor, statement->body);
    }
    surveyor->function->edges += kind == STATEMENT_BREAK || kind == STATEMENT_CONTINUE || kind == STATEMENT_RETURN;
    surveyor->function->return_count += kind == STATEMENT_RETURN;
    if (kind == STATEMENT_DECLARE && !statement->variable->constness)
        surveyor->local_count = statement->variable->index + 1;
    survey_expression(surveyor, statement->expression);
    survey_statements(surveyor, statement->body);
    if (kind == STATEMENT_IF)
        survey_statements(surveyor, statement->otherwise);
    for (uint32_t i = 0; kind == STATEMENT_SWITCH && i < statement->selection.cases.count; i++) {
        surveyor->function->edges++;
        survey_statements(surveyor, statement->selection.cases.items[i].body);
    }
}

static void survey_statements(Surveyor *surveyor, const Statement *statements)
{
    for (const Statement *statement = statements; statement; statement = statement->next)
        (statement->kind == STATEMENT_LOOP ? survey_loop : survey_statement)(surveyor, statement);
}

Usage find_usage(Arena *arena, const Program *program)
{
    Usage usage = {NEW_ARRAY(arena, FunctionUsage, program->functions.count),
                   NEW_ARRAY(arena, uint8_t, program->globals.count)};
    FunctionUsage outside = {.addresses = usage.addresses}; /* an initializer sees only globals */
    Surveyor surveyor = {arena, usage, &outside};
    FOR_EACH(global, &program->globals)
        survey_expression(&surveyor, (*global)->initializer);
    FOR_EACH(entry, &program->functions) {
        const Function *function = *entry;
        if (!function->is_reached)
            continue;
        surveyor.function = &surveyor.usage.functions[function->index];
        surveyor.function->loops = NEW_ARRAY(arena, LoopUsage, function->loop_count);
        surveyor.function->addresses = NEW_ARRAY(arena, uint8_t, function->locals.count);
        surveyor.local_count = function->parameter_count;
        survey_statements(&surveyor, function->body);
    }
    return surveyor.usage;
}

/* The returns that are the last thing on their path through the statements. */
static uint32_t count_final_returns(const Statement *statements)
{
    uint32_t count = 0;
    for (const Statement *last = statements; last; last = last->kind == STATEMENT_IF ? last->otherwise : NULL) {
        while (last->next)
            last = last->next;
        count += last->kind == STATEMENT_RETURN;
        if (last->kind == STATEMENT_BLOCK || last->kind == STATEMENT_IF)
            count += count_final_returns(last->body);
    }
    return count;
}

bool returns_early(const Usage *usage, const Function *function)
{
    uint32_t count = usage->functions[function->index].return_count;
    return count && count > count_final_returns(function->body);
}

static bool search_callees(const Usage *usage, const Function *function, uint32_t *visits_left)
{
    if (!*visits_left || usage->functions[function->index].names_specialized_array)
        return true;
    --*visits_left;
    FOR_EACH(callee, &function->callees)
        if (search_callees(usage, callee->function, visits_left))
            return true;
    return false;
}

bool may_reach_specialized_array(const Usage *usage, const Function *function)
{
    uint32_t visits_left = 256; /* so that each call takes constant time */
    return search_callees(usage, function, &visits_left);
}
