/* Declarations. The parser has no symbol table, so it cannot tell every form apart. analyze_declaration does that, and
 * passes each to its own file:
 *
 *     uniform Lights { vec3 colour; };    a block: block.c
 *     const Light sun = Light(1.0);       variables: variable.c
 *     float shade(vec3 n);                a function: function.c
 *     invariant gl_Position;              qualifiers for an existing name, which parses like a type without a variable
 *     layout(std430) buffer;              qualifiers alone
 *
 * The last two forms are handled here. */
#include "sema/analyzer/recursion.h"

#include "sema/analyzer/indexing.h"
#include "sema/analyzer/rules.h"
#include "sema/declarations/block.h"
#include "sema/declarations/function.h"
#include "sema/declarations/specialization.h"
#include "sema/declarations/variable.h"
#include "sema/expressions/undeclared.h"
#include "sema/interface/builtin_variable.h"
#include "sema/interface/invariance.h"
#include "sema/interface/shader_layout.h"
#include "sema/qualifiers/default_precision.h"
#include "sema/qualifiers/qualifier.h"
#include "sema/resources/block_layout.h"

/* GLSL 4.60, 4.8.1, 4.9 and 4.11: 'invariant', 'precise' and 'constant_id' may be added to a variable that exists. */
static void requalify(Sema *sema, const Qualifiers *qualifiers, AstWord word)
{
    Symbol *symbol = find_symbol(sema, word.name, word.range);
    index_name(sema, word);
    if (!symbol)
        report_undeclared(sema, word.name, word.range, "variable");
    if (!symbol || symbol->kind == SYMBOL_ERROR)
        return;
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_MEMBER) {
        report_error(sema->context, word.range, "'%s' is not a variable, so it cannot be qualified", word.name->text);
        return;
    }
    Variable *variable = symbol->variable;
    Qualifiers *target = symbol->kind == SYMBOL_MEMBER
                             ? &variable->type->structure->members.items[symbol->member].qualifiers
                             : &variable->qualifiers;
    target->words |= qualifiers->words & (QUALIFIER_BIT(precise) | QUALIFIER_BIT(nonuniformEXT));
    if (HAS_QUALIFIER(qualifiers, invariant))
        make_invariant(sema, symbol, word.range);
    apply_constant_id(sema, variable, qualifiers);
}

static void analyze_qualified_names(Sema *sema, const AstDeclaration *syntax, const AstDeclarator *names)
{
    uint32_t earlier_errors = sema->context->error_count;
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_BLOCK | SITE_VARIABLE, QUALIFIER_NONE);
    if (sema->context->error_count != earlier_errors)
        return;
    if (find_layout(qualifiers.layout, LAYOUT_buffer_reference) && !names->next) {
        forward_declare_reference(sema, &qualifiers, names->word);
        return;
    }
    if (qualifiers.storage && !find_symbol(sema, names->word.name, names->word.range)) {
        report_undeclared(sema, names->word.name, names->word.range, "type");
        return;
    }
    restrict_to(sema, &qualifiers, 0, QUALIFIER_BIT(invariant) | QUALIFIER_BIT(precise) | QUALIFIER_BIT(nonuniformEXT),
                "a variable that is already declared");
    for (; names; names = names->next)
        requalify(sema, &qualifiers, names->word);
}

/* GLSL 4.60, 4.4: qualifiers alone set defaults, or say something about the whole shader. */
static void analyze_lone_qualifiers(Sema *sema, const AstDeclaration *syntax)
{
    Qualifiers qualifiers = analyze_qualifiers(sema, syntax->qualifiers, SITE_DEFAULT, QUALIFIER_NONE);
    Qualifier storage = qualifiers.storage;
    const QualifierRules *rules = qualifier_rules(find_rules(qualifiers.words));
    if (storage && !qualifiers.layout && !qualifiers.has_faulty_layout && !qualifiers.words)
        warn_of_unused_qualifiers(sema, &qualifiers, syntax->range);
    if (storage || qualifiers.layout)
        ignore_qualifiers(sema, &qualifiers,
                          QUALIFIER_BIT(precise) | QUALIFIER_BIT(nonuniformEXT) | QUALIFIERS_per_view |
                              PASSING_QUALIFIERS |
                              (can_be_invariant(sema->context, storage) ? QUALIFIER_BIT(invariant) : 0),
                          "a declaration without a variable");
    if (storage == QUALIFIER_in || storage == QUALIFIER_out) {
        analyze_default_qualifiers(sema, &qualifiers);
    } else if (!at_global_scope(sema) &&
               (sema->context->options.pedantic || !find_layout(qualifiers.layout, LAYOUT_primitive_culling))) {
        report_error(sema->context, syntax->range, "qualifiers without a variable are allowed only at global scope");
    } else if (!rules->apply_alone || !rules->apply_alone(sema, &qualifiers)) {
        restrict_to(sema, &qualifiers, STORAGE_BIT(uniform) | STORAGE_BIT(buffer) | STORAGE_BIT(shared), 0,
                    "a declaration without a type");
        set_block_defaults(sema, &qualifiers);
    }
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
        if (syntax->declarators)
            analyze_qualified_names(sema, syntax, syntax->declarators);
        else if (syntax->qualifiers)
            analyze_lone_qualifiers(sema, syntax);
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
