#include "sema/statements/switch.h"

#include "sema/analyzer/scope.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/expression.h"
#include "sema/qualifiers/attribute.h"
#include "sema/statements/statement.h"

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
        /* glslc compares 'int' with 'uint' in every version. */
        if (!common_scalar_type(sema, value->type, selector, value->range))
            (scalar_width(value->type->scalar) == scalar_width(selector->scalar) ? report_pedantic : report_error)(
                sema->context, value->range, "this label is '%s', but the switch selects on '%s'",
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

/* The last label must be followed by a statement. These versions dropped that rule, and the next ones restored it. */
static bool tolerates_empty_last_case(const Sema *sema)
{
    uint32_t version = sema->context->version;
    return version == 310 || version == 440 || version == 450;
}

static bool only_declares(const AstStatement *syntax)
{
    if (syntax->kind != AST_DECLARATION)
        return syntax->kind == AST_EMPTY;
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
            bool precedes_first_label =
                !selection->selection.cases.count && !sema->unit->has_syntax_errors && !has_reported;
            if (precedes_first_label)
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
        if (!syntax->next && !sema->unit->has_syntax_errors)
            (tolerates_empty_last_case(sema) ? report_warning : report_error)(
                sema->context, syntax->range, "the last label of a switch needs a statement after it, such as 'break'");
    }
}

void analyze_switch(Sema *sema, const AstStatement *syntax, Statements *list)
{
    Statement *selection = add_statement(sema, list, STATEMENT_SWITCH, syntax->range);
    selection->control = analyze_attributes(sema, syntax->attributes, ATTRIBUTE_ON_SELECTION);
    Expression *selector = analyze_tolerated_value(sema, syntax->expression);
    if (!is_error(selector) && !is_integer_scalar(selector->type))
        selector = expression_error(sema, selector->range, "a switch selects on an integer, not on '%s'",
                                    TYPE_NAME(selector->type));
    else if (!is_error(selector) && scalar_width(selector->type->scalar) < 32) /* so that no label is truncated */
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
