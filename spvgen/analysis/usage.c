#include "spvgen/analysis/usage.h"

#include "sema/program/access.h"
#include "sema/program/builtin.h"
#include "sema/program/walk.h"

typedef struct {
    Arena *arena;
    Usage usage;
    FunctionUsage *function;
    LoopUsage *loop;         /* the innermost around the code at hand, or NULL */
    uint32_t span_start;     /* in the function's writes: where a loop last began */
    uint32_t local_count;    /* declared so far */
    uint32_t non_tail_depth; /* how many of the statements around the code at hand may be followed by more code */
} UsageFinder;

static void note_address(UsageFinder *finder, const Expression *access, uint8_t reason)
{
    const Expression *root = storage_root(access);
    if (root->kind != EXPRESSION_VARIABLE || root->constness)
        return;
    const Variable *variable = root->variable;
    (variable->is_global ? finder->usage.addresses : finder->function->addresses)[variable->index] |= reason;
}

static void note_write(UsageFinder *finder, const Expression *target)
{
    const Expression *root = storage_root(target);
    VariableList *writes = &finder->function->writes;
    if (root->kind == EXPRESSION_VARIABLE && !root->variable->is_global &&
        (writes->count <= finder->span_start || LAST(writes) != root->variable))
        PUSH(finder->arena, writes, root->variable);
    /* A vector's component can be read by a variable index from a value, but glslc writes one only in memory. */
    for (const Expression *access = target; access != root; access = access->operands[0])
        if (access->kind == EXPRESSION_INDEX && access->operands[1]->constness != CONSTNESS_CONSTANT)
            note_address(finder, target, ADDRESS_FOR_INDEX);
}

static void note_user_call(UsageFinder *finder, const Expression *call)
{
    finder->usage.functions[call->function->index].call_count++;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const Qualifiers *parameter = &call->function->locals.items[i]->qualifiers;
        bool is_written = parameter->storage != QUALIFIER_in;
        if (is_written)
            note_write(finder, call->operands[i]);
        if (parameter->words & QUALIFIERS_by_reference || (is_written && has_supplied_body(call->function)))
            note_address(finder, call->operands[i], ADDRESS_FOR_ARGUMENT);
    }
}

static void note_builtin_call(UsageFinder *finder, const Expression *call)
{
    const ParameterRow *parameters = builtin_parameter(call, 0);
    for (uint32_t i = 0; i < call->operand_count && i < call->builtin->row->parameter_count; i++) {
        uint8_t modifiers = parameters[i].modifiers;
        if (!modifiers)
            continue;
        if (modifiers & PARAMETER_REFERENCE)
            note_address(finder, call->operands[i], ADDRESS_FOR_ARGUMENT);
        else if (modifiers & PARAMETER_OUT)
            note_write(finder, call->operands[i]);
    }
}

static bool is_specialized_array(const Variable *variable)
{
    return variable->storage_class == SpvStorageClassPrivate && variable->type->contains & CONTAINS_SPECIALIZED_SIZE;
}

static void note_expression(void *user, const Expression *expression)
{
    UsageFinder *finder = user;
    Expression *const *operands = expression->operands;
    ExpressionKind kind = expression->kind;
    if (kind == EXPRESSION_ASSIGN || kind == EXPRESSION_POST_ASSIGN)
        note_write(finder, operands[0]);
    else if (kind == EXPRESSION_BUILTIN)
        note_builtin_call(finder, expression);
    else if (kind == EXPRESSION_CALL || kind == EXPRESSION_FUNCTION)
        note_user_call(finder, expression);
    else if (kind == EXPRESSION_VARIABLE)
        finder->function->may_use_specialized_array |= is_specialized_array(expression->variable);
    else if (operands[1]->constness != CONSTNESS_CONSTANT && operands[0]->type->kind != TYPE_VECTOR)
        note_address(finder, operands[0], ADDRESS_FOR_INDEX);
}

static bool is_tail_position(const Statement *statement)
{
    return !statement->next && statement->kind != STATEMENT_LOOP && statement->kind != STATEMENT_SWITCH;
}

static void enter_loop(UsageFinder *finder, const Statement *loop)
{
    LoopUsage *span = &finder->function->loops[loop->loop.index];
    span->first_write = finder->span_start = finder->function->writes.count;
    span->first_local = finder->local_count;
    span->outer = finder->loop;
    finder->loop = span;
}

static void enter_statement(void *user, const Statement *statement)
{
    UsageFinder *finder = user;
    FunctionUsage *function = finder->function;
    finder->non_tail_depth += !is_tail_position(statement);
    switch (statement->kind) {
    case STATEMENT_DECLARE:
        if (!statement->variable->constness)
            finder->local_count = statement->variable->index + 1;
        break;
    case STATEMENT_IF:
        for (; is_else_if(statement->otherwise); statement = statement->otherwise)
            function->edges++;
        break;
    case STATEMENT_LOOP:
        enter_loop(finder, statement);
        break;
    case STATEMENT_SWITCH:
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        function->edges += statement->kind == STATEMENT_SWITCH ? statement->selection.cases.count : 1;
        if (finder->loop)
            finder->loop->has_jump = true;
        break;
    case STATEMENT_RETURN:
        function->edges++;
        function->return_count++;
        function->returns_early |= finder->non_tail_depth > 0;
        break;
    default:
        break;
    }
}

static Exit leave_statement(void *user, const Statement *statement, Exit exit)
{
    UsageFinder *finder = user;
    finder->non_tail_depth -= !is_tail_position(statement);
    if (statement->kind == STATEMENT_LOOP) {
        finder->loop->end_write = finder->function->writes.count;
        finder->loop = finder->loop->outer;
    }
    return exit;
}

static void find_function_usage(UsageFinder *finder, Walker *walker, const Function *function)
{
    FunctionUsage *usage = finder->function = &finder->usage.functions[function->index];
    usage->loops = NEW_ARRAY(finder->arena, LoopUsage, function->loop_count);
    usage->addresses = NEW_ARRAY(finder->arena, uint8_t, function->locals.count);
    finder->local_count = function->parameter_count;
    finder->span_start = 0;
    /* Declarations matter only to loops. */
    walker->ignored_statements =
        KIND_BIT(STATEMENT_EXPRESSION) | (function->loop_count ? 0 : KIND_BIT(STATEMENT_DECLARE));
    walk_statements(walker, function->body);
    FOR_EACH(callee, &function->callees)
        usage->may_use_specialized_array |= finder->usage.functions[callee->function->index].may_use_specialized_array;
}

Usage find_usage(Arena *arena, const Program *program)
{
    Usage usage = {NEW_ARRAY(arena, FunctionUsage, program->functions.count),
                   NEW_ARRAY(arena, uint8_t, program->globals.count)};
    FunctionUsage outside = {.addresses = usage.addresses}; /* an initializer sees only globals */
    UsageFinder finder = {arena, usage, &outside};
    Walker walker = {arena,
                     &finder,
                     LOOP_AS_WRITTEN,
                     .ignored_expressions = ~(KIND_BIT(EXPRESSION_ASSIGN) | KIND_BIT(EXPRESSION_POST_ASSIGN) |
                                              KIND_BIT(EXPRESSION_BUILTIN) | KIND_BIT(EXPRESSION_CALL) |
                                              KIND_BIT(EXPRESSION_FUNCTION) | KIND_BIT(EXPRESSION_INDEX)),
                     .leave_expression = note_expression,
                     .enter_statement = enter_statement,
                     .leave_statement = leave_statement};
    FOR_EACH(global, &program->globals) {
        if ((*global)->initializer && !(*global)->constness)
            walk_expression(&walker, (*global)->initializer);
        if (is_specialized_array(*global))
            walker.ignored_expressions &= ~KIND_BIT(EXPRESSION_VARIABLE);
    }
    FOR_EACH(function, &program->callees_first)
        if ((*function)->is_reached)
            find_function_usage(&finder, &walker, *function);
    return usage;
}

static Match match_use(void *user, const Expression *part)
{
    const Variable *variable = user;
    bool is_call = part->kind == EXPRESSION_CALL || part->kind == EXPRESSION_FUNCTION;
    bool is_use = part->kind == EXPRESSION_VARIABLE ? part->variable == variable : is_call && variable->is_global;
    return is_use ? MATCH_FOUND : MATCH_TRY_OPERANDS;
}

bool may_use(const Expression *expression, const Variable *variable)
{
    return has_part(expression, match_use, (Variable *)variable);
}
