#include "sema/analyzer/scope.h"

#include "sema/analyzer/indexing.h"

void open_scope(Sema *sema)
{
    PUSH(sema->arena, &sema->scopes,
         (Scope){sema->symbols.count, sema->scopes.count ? LAST(&sema->scopes).precisions : NULL});
}

void close_scope(Sema *sema)
{
    ASSERT(sema->scopes.count);
    for (Scope scope = sema->scopes.items[--sema->scopes.count]; sema->symbols.count > scope.first_symbol;) {
        Symbol *symbol = sema->symbols.items[--sema->symbols.count];
        ASSERT(symbol->name->symbol == symbol);
        symbol->name->symbol = symbol->hidden;
        if (sema->context->index)
            index_end_of_symbol(sema);
    }
}

Symbol *push_symbol(Sema *sema, SymbolKind kind, Name *name, Range range)
{
    Symbol *symbol = NEW(sema->arena, Symbol);
    *symbol = (Symbol){.kind = kind, .depth = sema->scopes.count, .name = name, .range = range, .hidden = name->symbol};
    name->symbol = symbol;
    PUSH(sema->arena, &sema->symbols, symbol);
    if (sema->context->index)
        index_symbol(sema, symbol);
    return symbol;
}

/* GLSL 4.60, 3.6 and 3.7. */
void check_declared_name(Sema *sema, const Name *name, Range range, Reporter *report)
{
    if (name->word->keyword && classify_word(sema->context, name, range.begin))
        report_error(sema->context, range, "'%s' is a reserved word", name->text);
    else if (strncmp(name->text, "gl_", 3) == 0 && !has_feature(sema, FEATURE_reserved_names, range))
        report(sema->context, range, "names that begin with 'gl_' are reserved: '%s'", name->text);
    else if (name->length > LONGEST_ESSL_NAME && is_es(sema->context))
        report_error(sema->context, range, "this name has %u characters, but GLSL ES allows %d", name->length,
                     LONGEST_ESSL_NAME);
}

Symbol *declare_symbol(Sema *sema, SymbolKind kind, Name *name, Range range)
{
    const Symbol *earlier = name->symbol;
    check_declared_name(sema, name, range,
                        kind == SYMBOL_TYPE || kind == SYMBOL_FUNCTION ? report_pedantic : report_error);
    if (earlier && earlier->depth == sema->scopes.count && earlier->kind != SYMBOL_ERROR) {
        report_error(sema->context, range, "'%s' is already declared in this scope", name->text);
        report_note(sema->context, earlier->range, "the earlier declaration is here");
    }
    return push_symbol(sema, kind, name, range);
}

Member *find_member(const Sema *sema, const Type *type, const Name *name)
{
    if (type->kind != TYPE_STRUCT)
        return NULL;
    Member *members = type->structure->members.items;
    for (uint32_t i = 0; i < type->structure->members.count && i < UNINDEXED_MEMBERS; i++)
        if (members[i].name == name)
            return &members[i];
    const uint32_t *index = type->structure->members.count > UNINDEXED_MEMBERS
                                ? map_find(&sema->members, (MapKey){type->id, name->id})
                                : NULL;
    return index ? &members[*index] : NULL;
}

bool is_type_syntax(const AstExpression *syntax)
{
    while (syntax->kind == AST_INDEX && !syntax->parenthesized)
        syntax = syntax->binary.left;
    if (syntax->parenthesized)
        return false;
    if (syntax->kind == AST_NAME)
        return syntax->word.name->symbol && syntax->word.name->symbol->kind == SYMBOL_TYPE;
    return syntax->kind == AST_TYPE || syntax->kind == AST_STRUCT;
}
