/* Sorts out what kind of declaration the parser found. */
#include "sema/declarations/declaration.h"

/* GLSL 4.60, 4.8.1 and 4.9: 'invariant' and 'precise' may be added to a variable that exists. */
static void requalify(Sema *sema, const Qualifiers *qualifiers, AstWord word)
{
    Symbol *symbol = find_symbol(sema, word.name, word.range);
    if (!symbol)
        report_undeclared(sema, word.name, word.range, "variable");
    else if (symbol->kind == SYMBOL_MEMBER)
        symbol->variable->type->structure->members.items[symbol->member].qualifiers.words |= qualifiers->words;
    else if (symbol->kind == SYMBOL_VARIABLE)
        symbol->variable->qualifiers.words |= qualifiers->words;
    else if (symbol->kind != SYMBOL_ERROR)
        report_error(sema->context, word.range, "'%s' is not a variable, so it cannot be qualified", word.name->text);
}

static void analyze_qualified_names(Sema *sema, const AstDeclaration *syntax, const AstDeclarator *names)
{
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_BLOCK | SITE_VARIABLE, QUALIFIER_NONE);
    if (find_layout(qualifiers.layout, LAYOUT_buffer_reference) && !names->next) {
        declare_reference_ahead(sema, &qualifiers, names->word);
        return;
    }
    restrict_qualifiers(sema, &qualifiers, QUALIFIER_BIT(invariant) | QUALIFIER_BIT(precise),
                        "a variable that is already declared");
    for (; names; names = names->next)
        requalify(sema, &qualifiers, names->word);
}

static bool names_struct(const AstExpression *type)
{
    const Symbol *symbol = type->word.name->symbol;
    return symbol && symbol->kind == SYMBOL_TYPE && symbol->type->kind != TYPE_REFERENCE;
}

void analyze_declaration(Sema *sema, const AstDeclaration *syntax, Statements *statements)
{
    switch (syntax->kind) {
    case AST_VARIABLES:
        if (syntax->qualifiers && !syntax->declarators && syntax->type->kind == AST_NAME && !names_struct(syntax->type))
            analyze_qualified_names(sema, syntax, &(AstDeclarator){.word = syntax->type->word});
        else
            analyze_variables(sema, syntax, statements);
        break;
    case AST_QUALIFIERS:
        if (syntax->declarators) {
            analyze_qualified_names(sema, syntax, syntax->declarators);
        } else if (syntax->qualifiers) {
            Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_DEFAULT, QUALIFIER_NONE);
            analyze_default_qualifiers(sema, &qualifiers);
        }
        break;
    case AST_FUNCTION:
        analyze_function(sema, syntax);
        break;
    case AST_BLOCK:
        analyze_block(sema, syntax);
        break;
    case AST_PRECISION:
        analyze_precision_statement(sema, syntax);
        break;
    }
}
