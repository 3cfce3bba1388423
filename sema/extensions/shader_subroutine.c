/* Subroutines (GLSL 4.60, 6.1.2). A subroutine type is kept as an opaque struct that has a prototype and no members. */
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"

static const AstQualifier *subroutine_syntax(const Qualifiers *qualifiers)
{
    const AstQualifier *syntax = qualifiers->syntax;
    while (syntax->settings || syntax->word.keyword->payload != QUALIFIER_subroutine)
        syntax = syntax->next;
    return syntax;
}

/* The types are read when the function that they are about is known. */
static void skip_arguments(Sema *sema, Qualifiers *qualifiers, AstWord word, const AstExpression *arguments)
{
    (void)sema, (void)qualifiers, (void)word, (void)arguments;
}

static bool has_same_signature(const Function *a, const Function *b)
{
    bool is_same = a->result == b->result && a->parameter_count == b->parameter_count;
    for (uint32_t i = 0; is_same && i < a->parameter_count; i++)
        is_same = a->locals.items[i]->type == b->locals.items[i]->type &&
                  a->locals.items[i]->qualifiers.storage == b->locals.items[i]->qualifiers.storage;
    return is_same;
}

static void check_member_of_types(Sema *sema, const Function *function, const AstExpression *names)
{
    for (; names; names = names->next) {
        const Type *type = analyze_type(sema, names);
        const Function *signature = subroutine_signature(type);
        if (!signature && type != ERROR_TYPE) {
            report_error(sema->context, names->range, "'%s' is not a subroutine type", TYPE_NAME(type));
        } else if (signature && !has_same_signature(function, signature)) {
            report_error(sema->context, function->range, "'%s' must have the parameters and the result of '%s'",
                         function->name->text, TYPE_NAME(type));
            report_note(sema->context, signature->range, "the subroutine type is declared here");
        }
    }
}

static bool take_prototype(Sema *sema, Function *function, bool has_body)
{
    if (!HAS_QUALIFIER(&function->result_qualifiers, subroutine))
        return false;
    const AstExpression *names = subroutine_syntax(&function->result_qualifiers)->arguments;
    if (has_body != (names != NULL))
        report_error(sema->context, function->range,
                     has_body ? "'%s' has a body, so it needs its types: write 'subroutine(Type)'"
                              : "the subroutine '%s' needs a body",
                     function->name->text);
    if (names || has_body) {
        check_member_of_types(sema, function, names);
        return false;
    }
    Type *type = new_struct_type(sema, function->name, function->range);
    type->structure->signature = function;
    type->contains = CONTAINS_OPAQUE;
    type->scalar_count = 1;
    declare_symbol(sema, SYMBOL_TYPE, function->name, function->range)->type = type;
    return true;
}

const QualifierRules subroutine_qualifier = {.read_arguments = skip_arguments, .take_prototype = take_prototype};
