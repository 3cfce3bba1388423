/* Statements (GLSL 4.60, chapter 6). The three loops become one kind, and a switch a list of cases. */
#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"

static void analyze_statement(Sema *sema, const AstStatement *syntax, Statements *list);

Statement *add_statement(Sema *sema, Statements *list, StatementKind kind, Range range)
{
    Statement *statement = NEW(sema->arena, Statement);
    statement->kind = kind;
    statement->range = range;
    return list->last = *(list->last ? &list->last->next : &list->first) = statement;
}

Statement *analyze_body(Sema *sema, const AstStatement *compound)
{
    Statements list = {0};
    if (compound->kind != AST_COMPOUND)
        analyze_statement(sema, compound, &list);
    else
        for (const AstStatement *syntax = compound->body; syntax; syntax = syntax->next)
            analyze_statement(sema, syntax, &list);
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
    open_scope(sema);
    if (syntax->loop.start)
        analyze_statement(sema, syntax->loop.start, list);
    Statement *loop = add_statement(sema, list, STATEMENT_LOOP, syntax->range);
    loop->control = analyze_attributes(sema, syntax->attributes, ATTRIBUTE_ON_LOOP);
    loop->loop.first_write = sema->function->writes.count;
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
    loop->loop.end_write = sema->function->writes.count;
    close_scope(sema);
}

static void add_label(Sema *sema, const AstStatement *label, Statement *selection, Map *seen)
{
    SwitchCase *current = &LAST(&selection->selection.cases);
    const Type *selector = selection->expression->type;
    MapKey key = {0, !label->expression};
    if (label->expression) {
        Expression *value = analyze_value(sema, label->expression);
        if (is_error(value) || selector->kind == TYPE_ERROR)
            return;
        if (value->constness != CONSTNESS_CONSTANT || !is_integer_scalar(value->type)) {
            report_error(sema->context, value->range, "a case label must be a constant integer%s",
                         value->constness == CONSTNESS_SPECIALIZED ? ", and not a specialization constant" : "");
            return;
        }
        if (!common_scalar_type(sema, value->type, selector, value->range))
            report_error(sema->context, value->range, "this label is '%s', but the switch selects on '%s'",
                         TYPE_NAME(value->type), TYPE_NAME(selector));
        key.first = convert_bits(value->type->scalar, selector->scalar, value->constant->bits[0]);
        if (convert_bits(selector->scalar, value->type->scalar, key.first) != value->constant->bits[0]) {
            report_error(sema->context, value->range, "this label does not fit in the '%s' that the switch selects on",
                         TYPE_NAME(selector));
            report_note(sema->context, selection->expression->range, "convert this with '%s(...)'",
                        TYPE_NAME(value->type));
            return;
        }
        PUSH(sema->arena, &current->values, key.first);
    }
    current->is_default |= !label->expression;
    const AstStatement *earlier = map_find(seen, key);
    if (earlier) {
        report_error(sema->context, label->range, "this switch already has %s",
                     label->expression ? "a case with this value" : "a 'default'");
        report_note(sema->context, earlier->range, "the earlier label is here");
    }
    map_store(sema->arena, seen, key, (void *)label);
}

/* These versions of the specifications dropped the rule, and the next ones brought it back. */
static bool tolerates_empty_last_case(const Sema *sema)
{
    uint32_t version = sema->context->version;
    return version == 310 || version == 440 || version == 450;
}

static bool only_declares(const AstStatement *syntax)
{
    if (syntax->kind != AST_DECLARATION)
        return false;
    for (const AstQualifier *qualifier = syntax->declaration->qualifiers; qualifier; qualifier = qualifier->next)
        if (qualifier->word.keyword->payload == QUALIFIER_const)
            return true;
    for (const AstDeclarator *declarator = syntax->declaration->declarators; declarator; declarator = declarator->next)
        if (declarator->initializer)
            return false;
    return true;
}

static void analyze_cases(Sema *sema, const AstStatement *syntax, Statement *selection)
{
    Map seen = {0};
    bool has_reported = false;
    Statements body = {0};
    for (const AstStatement *previous = NULL; syntax; previous = syntax, syntax = syntax->next) {
        if (syntax->kind != AST_CASE) {
            bool is_astray = !selection->selection.cases.count && !sema->has_syntax_errors && !has_reported;
            if (is_astray)
                has_reported = (only_declares(syntax) ? report_pedantic : report_error)(
                    sema->context, syntax->range, "a switch must begin with a 'case' or 'default' label");
            analyze_statement(sema, syntax, &body);
            if (selection->selection.cases.count)
                LAST(&selection->selection.cases).body = body.first;
            continue;
        }
        if (!previous || previous->kind != AST_CASE) {
            PUSH(sema->arena, &selection->selection.cases, (SwitchCase){0});
            body = (Statements){0};
        }
        add_label(sema, syntax, selection, &seen);
        if (!syntax->next && !sema->has_syntax_errors)
            (tolerates_empty_last_case(sema) ? report_warning : report_error)(
                sema->context, syntax->range, "the last label of a switch needs a statement after it, such as 'break'");
    }
}

static void analyze_switch(Sema *sema, const AstStatement *syntax, Statements *list)
{
    Statement *selection = add_statement(sema, list, STATEMENT_SWITCH, syntax->range);
    selection->control = analyze_attributes(sema, syntax->attributes, ATTRIBUTE_ON_SELECTION);
    Expression *selector = analyze_tolerated_value(sema, syntax->expression);
    if (!is_error(selector) && !is_integer_scalar(selector->type))
        selector = expression_error(sema, selector->range, "a switch selects on an integer, not on '%s'",
                                    TYPE_NAME(selector->type));
    else if (!is_error(selector) && scalar_width(selector->type->scalar) < 32) /* so that no label is cut short */
        selector = convert_to_scalar(sema, selector, SCALAR_INT);
    selection->expression = selector;

    open_scope(sema);
    sema->switch_depth++;
    analyze_cases(sema, syntax->body->body, selection);
    sema->switch_depth--;
    for (uint32_t i = LAST(&sema->scopes).first_symbol; i < sema->symbols.count; i++) {
        const Symbol *symbol = sema->symbols.items[i];
        if (symbol->kind == SYMBOL_VARIABLE && !symbol->variable->constness) {
            symbol->variable->spans_cases = true;
            PUSH(sema->arena, &selection->selection.variables, symbol->variable);
        }
    }
    close_scope(sema);
}

static void analyze_return(Sema *sema, const AstStatement *syntax, Statements *list)
{
    const Function *function = sema->function;
    Statement *statement = add_statement(sema, list, STATEMENT_RETURN, syntax->range);
    Expression *value = syntax->expression ? analyze_tolerated_value(sema, syntax->expression) : NULL;
    if (value && function->result != VOID_TYPE)
        statement->expression = convert_implicitly(sema, value, function->result, "return");
    else if (value && !is_error(value))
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
    if (!sema->has_syntax_errors)
        report_error(sema->context, syntax->range, "a label must stand directly inside a switch");
}

static void analyze_statement(Sema *sema, const AstStatement *syntax, Statements *list)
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
    if (syntax->attributes && analyze != analyze_if && analyze != analyze_switch && analyze != analyze_loop)
        report_error(sema->context, syntax->attributes->word.range,
                     "an attribute must come before 'if', 'switch' or a loop");
    enter_nesting(sema, syntax->range);
    if (analyze)
        analyze(sema, syntax, list);
    leave_nesting(sema);
}
