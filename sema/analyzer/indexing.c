#include "sema/analyzer/indexing.h"

#include "sema/analyzer/nodes.h"
#include "sema/analyzer/recursion.h"

static uint64_t order_of(const Sema *sema, Location location)
{
    return location ? reading_order(&sema->context->sources, location) : 0;
}

static void advance(Sema *sema, Location end)
{
    uint64_t order = end ? order_of(sema, file_range(&sema->context->sources, (Range){end, end}).end) : 0;
    Index *index = sema->context->index;
    index->progress = order > index->progress ? order : index->progress;
}

void index_symbol(Sema *sema, const Symbol *symbol)
{
    Index *index = sema->context->index;
    PUSH(sema->arena, &index->open_symbols, index->symbols.count);
    PUSH(sema->arena, &index->symbols, (Visibility){symbol, order_of(sema, symbol->range.begin), UINT64_MAX});
    if (symbol->kind != SYMBOL_ERROR && symbol->kind != SYMBOL_FUNCTION)
        add_mention(sema->context, (Mention){MENTION_SYMBOL, symbol->range, symbol->name, symbol, true});
}

void index_end_of_symbol(Sema *sema)
{
    Index *index = sema->context->index;
    index->symbols.items[index->open_symbols.items[--index->open_symbols.count]].until = index->progress;
}

void index_name(Sema *sema, AstWord word)
{
    if (!sema->context->index)
        return;
    const Symbol *symbol = word.name->symbol;
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        add_mention(sema->context, (Mention){MENTION_FUNCTION, word.range, word.name, symbol->function});
    else if (symbol && symbol->kind != SYMBOL_ERROR)
        add_mention(sema->context, (Mention){MENTION_SYMBOL, word.range, word.name, symbol});
    else if (word.name->word->function)
        add_mention(sema->context, (Mention){MENTION_BUILTIN, word.range, word.name});
}

static void index_call(Sema *sema, AstWord callee, const Expression *call)
{
    if (call->kind == EXPRESSION_CALL && call->function->name == callee.name)
        add_mention(sema->context, (Mention){MENTION_FUNCTION, callee.range, callee.name, call->function});
    else if (call->kind == EXPRESSION_BUILTIN)
        add_mention(sema->context, (Mention){MENTION_BUILTIN, callee.range, callee.name, call});
    else
        index_name(sema, callee);
}

void index_expression(Sema *sema, const AstExpression *syntax, const Expression *expression)
{
    Context *context = sema->context;
    AstWord word = syntax->word;
    advance(sema, syntax->range.end);
    if (syntax->kind == AST_NAME)
        index_name(sema, word);
    else if (syntax->kind == AST_CALL && syntax->call.callee->kind == AST_NAME)
        index_call(sema, syntax->call.callee->word, expression);
    else if (syntax->kind == AST_FIELD && expression->kind == EXPRESSION_MEMBER)
        add_mention(context, (Mention){MENTION_MEMBER, word.range, word.name, expression->operands[0]->type, false,
                                       expression->member});
    else if (syntax->kind == AST_FIELD && expression->kind == EXPRESSION_SWIZZLE)
        add_mention(context, (Mention){MENTION_SWIZZLE, word.range, word.name, expression});
    if (syntax->parenthesized || syntax->kind == AST_NAME || syntax->kind == AST_CALL || syntax->kind == AST_FIELD ||
        syntax->kind == AST_INDEX)
        PUSH(sema->arena, &context->index->operands,
             (TypedText){file_range(&context->sources, syntax->range).end, expression->type});
}

static void analyze_salvaged(Sema *sema, const AstStatement *statement)
{
    if (statement->kind == AST_DECLARATION)
        analyze_declaration(sema, statement->declaration, sema->function ? &(Statements){0} : NULL);
    else if (sema->function)
        analyze_body(sema, statement);
    else if (statement->kind == AST_EXPRESSION)
        analyze_value(sema, statement->expression);
}

/* Salvaged statements are known to have syntax errors, so the diagnostics from analysing them are discarded. */
void index_up_to(Sema *sema, Location location)
{
    Context *context = sema->context;
    uint32_t reported = context->diagnostics.count;
    for (const AstStatement *next;
         (next = sema->salvaged) && order_of(sema, next->range.begin) < order_of(sema, location);) {
        sema->salvaged = next->next;
        analyze_salvaged(sema, next);
        context->diagnostics.count = reported;
        context->last_report_dropped = true;
    }
    advance(sema, location);
}
