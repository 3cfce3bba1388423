/* Turns the syntax of statements into the typed tree. Each analyze_* function checks one kind of statement and appends
 * the result to a list. The typed tree has fewer kinds than the syntax: 'for', 'while' and 'do' are all STATEMENT_LOOP,
 * and the initialisation of a 'for' becomes ordinary statements before the loop. So
 *
 *     for (int i = 0; i < n; i++) sum += i;
 *
 * appends a STATEMENT_DECLARE of `i`, and then a STATEMENT_LOOP with the condition `i < n`, the step `i++`
 * and the body. */
#include "sema/statements/statement.h"

#include "sema/analyzer/indexing.h"
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/scope.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/expression.h"
#include "sema/qualifiers/attribute.h"
#include "sema/statements/empty_body.h"
#include "sema/statements/switch.h"

Statement *analyze_body(Sema *sema, const AstStatement *compound)
{
    Statements list = {0};
    if (compound->kind != AST_COMPOUND)
        analyze_statement(sema, compound, &list);
    else
        for (const AstStatement *syntax = compound->body; syntax; syntax = syntax->next)
            analyze_statement(sema, syntax, &list);
    if (sema->context->index)
        index_up_to(sema, compound->range.end);
    return list.first;
}

/* Like analyze_body, but in a long function it recycles the syntax tree's memory as it goes. That relies on the parser
 * having allocated the statements in source order, which does not hold after error recovery. */
Statement *analyze_function_body(Sema *sema, const AstStatement *compound)
{
    enum { STATEMENTS_PER_RECYCLING = 1024 };
    if (sema->context->index || sema->unit->has_syntax_errors)
        return analyze_body(sema, compound);
    Statements list = {0};
    uint32_t count = 0;
    for (const AstStatement *syntax = compound->body; syntax; syntax = syntax->next) {
        analyze_statement(sema, syntax, &list);
        if (++count % STATEMENTS_PER_RECYCLING == 0)
            arena_recycle_between(sema->arena, sema->context->syntax_arena, compound->body, syntax);
    }
    return list.first;
}

static Statement *analyze_in_scope(Sema *sema, const AstStatement *syntax)
{
    open_scope(sema);
    Statement *body = analyze_body(sema, syntax);
    close_scope(sema);
    return body;
}

/* An else-if chain is followed in a loop, because generated shaders have very long ones. */
static void analyze_if(Sema *sema, const AstStatement *syntax, Statements *list)
{
    sema->branch_depth++;
    if (wants_warning(sema->context, WARNING_EMPTY_BODY))
        check_empty_bodies(sema->context, syntax);
    Statement *previous = NULL;
    for (; syntax && syntax->kind == AST_IF; syntax = syntax->otherwise) {
        Statement *statement = add_statement(sema, previous ? &(Statements){0} : list, STATEMENT_IF, syntax->range);
        statement->control = analyze_attributes(sema, syntax->attributes, ATTRIBUTE_ON_SELECTION);
        statement->expression = analyze_condition(sema, syntax->expression);
        statement->body = analyze_in_scope(sema, syntax->body);
        if (previous)
            previous->otherwise = statement;
        previous = statement;
    }
    if (syntax && previous)
        previous->otherwise = analyze_in_scope(sema, syntax);
    sema->branch_depth--;
}

static void analyze_loop_condition(Sema *sema, const AstStatement *condition, Statement *loop)
{
    if (!condition)
        return;
    if (condition->kind == AST_EXPRESSION) {
        loop->expression = analyze_condition(sema, condition->expression);
        return;
    }
    const AstDeclarator *declarator = condition->declaration->declarators;
    if (!declarator->initializer)
        report_error(sema->context, declarator->word.range, "a variable declared in a condition needs an initializer");
    loop->loop.before_condition = analyze_body(sema, condition);
    loop->expression = analyze_condition(
        sema, &(AstExpression){.kind = AST_NAME, .range = declarator->word.range, .word = declarator->word});
}

/* GLSL 4.60, 6.3: the body of 'for' and 'while' shares the scope of what its header declares. */
static void analyze_loop(Sema *sema, const AstStatement *syntax, Statements *list)
{
    if (wants_warning(sema->context, WARNING_EMPTY_BODY))
        check_empty_bodies(sema->context, syntax);
    open_scope(sema);
    Statement **start = list->last ? &list->last->next : &list->first;
    if (syntax->loop.start)
        analyze_statement(sema, syntax->loop.start, list);
    Statement *loop = add_statement(sema, list, STATEMENT_LOOP, syntax->range);
    loop->control = analyze_attributes(sema, syntax->attributes, ATTRIBUTE_ON_LOOP);
    loop->loop.index = sema->function->loop_count++;
    loop->loop.start = *start == loop ? NULL : *start;
    loop->loop.is_for = syntax->kind == AST_FOR;
    loop->loop.tests_last = syntax->kind == AST_DO;
    sema->loop_depth++;
    if (loop->loop.tests_last) {
        loop->body = analyze_in_scope(sema, syntax->body);
        sema->is_in_loop_end = true;
        analyze_loop_condition(sema, syntax->loop.condition, loop);
        sema->is_in_loop_end = false;
    } else {
        analyze_loop_condition(sema, syntax->loop.condition, loop);
        sema->is_in_loop_end = true;
        loop->loop.step = syntax->expression ? analyze_expression(sema, syntax->expression) : NULL;
        sema->is_in_loop_end = false;
        loop->body = analyze_body(sema, syntax->body);
    }
    sema->loop_depth--;

    close_scope(sema);
}

static void analyze_return(Sema *sema, const AstStatement *syntax, Statements *list)
{
    const Function *function = sema->function;
    Statement *statement = add_statement(sema, list, STATEMENT_RETURN, syntax->range);
    Expression *value = syntax->expression ? analyze_tolerated_value(sema, syntax->expression) : NULL;
    if (value && function->result != VOID_TYPE) {
        statement->expression = convert_implicitly(sema, value, function->result, "return");
        if (statement->expression->type != value->type && is_numeric(statement->expression->type))
            require_available(sema->context, FEATURE_converted_results, value->range, "converting a returned value");
    } else if (value && !is_error(value))
        report_error(sema->context, value->range, "'%s' returns void, so 'return' takes no value",
                     function->name->text);
    else if (!value && function->result != VOID_TYPE && function->result != ERROR_TYPE)
        report_error(sema->context, syntax->range, "'%s' must return a value of type '%s'", function->name->text,
                     TYPE_NAME(function->result));
    sema->has_returned = true;
}

static void analyze_jump(Sema *sema, const AstStatement *syntax, Statements *list)
{
    if (syntax->kind == AST_CONTINUE && !sema->loop_depth)
        report_error(sema->context, syntax->range, "'continue' is allowed only in a loop");
    else if (!sema->loop_depth && !sema->switch_depth)
        report_error(sema->context, syntax->range, "'break' is allowed only in a loop or a switch");
    add_statement(sema, list, syntax->kind == AST_BREAK ? STATEMENT_BREAK : STATEMENT_CONTINUE, syntax->range);
}

static void analyze_keyword_statement(Sema *sema, const AstStatement *syntax, Statements *list)
{
    require_available(sema->context, syntax->word.keyword->availability, syntax->range, "'%s'",
                      syntax->word.name->text);
    add_statement(sema, list, STATEMENT_INSTRUCTION, syntax->range)->opcode = syntax->word.keyword->payload;
}

static void analyze_expression_statement(Sema *sema, const AstStatement *syntax, Statements *list)
{
    if (is_type_syntax(syntax->expression)) { /* 'struct S { ... };' */
        analyze_type(sema, syntax->expression);
        return;
    }
    Expression *expression = analyze_expression(sema, syntax->expression);
    add_statement(sema, list, STATEMENT_EXPRESSION, syntax->range)->expression = expression;
}

static void analyze_declaration_statement(Sema *sema, const AstStatement *syntax, Statements *list)
{
    analyze_declaration(sema, syntax->declaration, list);
}

static void analyze_compound(Sema *sema, const AstStatement *syntax, Statements *list)
{
    Statement *body = analyze_in_scope(sema, syntax);
    add_statement(sema, list, STATEMENT_BLOCK, syntax->range)->body = body;
}

static void analyze_stray_label(Sema *sema, const AstStatement *syntax, Statements *list)
{
    (void)list;
    if (!sema->unit->has_syntax_errors)
        report_error(sema->context, syntax->range, "a label must stand directly inside a switch");
}

void analyze_statement(Sema *sema, const AstStatement *syntax, Statements *list)
{
    static void (*const analyzers[])(Sema *, const AstStatement *, Statements *) = {
        [AST_EXPRESSION] = analyze_expression_statement,
        [AST_DECLARATION] = analyze_declaration_statement,
        [AST_COMPOUND] = analyze_compound,
        [AST_IF] = analyze_if,
        [AST_SWITCH] = analyze_switch,
        [AST_CASE] = analyze_stray_label,
        [AST_WHILE] = analyze_loop,
        [AST_DO] = analyze_loop,
        [AST_FOR] = analyze_loop,
        [AST_BREAK] = analyze_jump,
        [AST_CONTINUE] = analyze_jump,
        [AST_RETURN] = analyze_return,
        [AST_KEYWORD_STATEMENT] = analyze_keyword_statement,
    };
    void (*analyze)(Sema *, const AstStatement *, Statements *) = analyzers[syntax->kind];
    if (sema->context->index)
        index_up_to(sema, syntax->range.begin);
    if (syntax->attributes && analyze != analyze_if && analyze != analyze_switch && analyze != analyze_loop)
        report_error(sema->context, syntax->attributes->word.range,
                     "an attribute must come before 'if', 'switch' or a loop");
    enter_nesting(sema, syntax->range);
    if (analyze)
        analyze(sema, syntax, list);
    leave_nesting(sema);
}
