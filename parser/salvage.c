/* An editor mostly asks about the very statement that does not parse yet, as in `x = light.` with the cursor after the
 * dot. So when there is an index, what error recovery drops is kept as scraps: the trees that were on the parser's
 * stack, and the tokens around them. These are made into statements, here `x;` and `light;`. Sema analyses those in the
 * scopes where they stood, without reporting errors, and so the editor learns the type of `light`. */
#include <stdlib.h>

#include "base/index.h"
#include "parser/build.h"

typedef struct Scrap {
    uint64_t begin, end; /* in reading order */
    AstExpression *expression;
    AstStatement *statement;
    Token token; /* if both of those are NULL */
} Scrap;

static void add_scrap(Parser *parser, Range range, Scrap scrap)
{
    Context *context = parser->context;
    if (!context->index || !range.begin)
        return;
    range = file_range(&context->sources, range);
    scrap.begin = reading_order(&context->sources, range.begin);
    scrap.end = reading_order(&context->sources, range.end > range.begin ? range.end - 1 : range.begin);
    PUSH(context->arena, &parser->scraps, arena_copy(context->arena, &scrap, sizeof scrap));
}

void salvage_token(Parser *parser, const Token *token)
{
    if (token->location < FIRST_MACRO_LOCATION)
        add_scrap(parser, token_range(token), (Scrap){.token = *token});
}

void index_token(Parser *parser, const Token *token)
{
    PUSH(parser->context->arena, &parser->context->index->tokens,
         (ParsedToken){token->location, token_spelling(token), token->after_space});
    if (parser->recovering)
        salvage_token(parser, token);
}

void salvage_expression(Parser *parser, AstExpression *expression)
{
    if (expression)
        add_scrap(parser, expression->range, (Scrap){.expression = expression});
}

void salvage_statement(Parser *parser, AstStatement *statement)
{
    if (statement)
        add_scrap(parser, statement->range, (Scrap){.statement = statement});
}

void salvage_declaration(Parser *parser, AstDeclaration *declaration)
{
    if (declaration && parser->context->index)
        salvage_statement(parser, STATEMENT(AST_DECLARATION, declaration->range, .declaration = declaration));
}

void salvage_expressions(Parser *parser, AstExpression *last)
{
    for (AstExpression *expression = FINISH(last); expression; expression = expression->next)
        salvage_expression(parser, expression);
}

void salvage_statements(Parser *parser, AstStatement *last)
{
    for (AstStatement *statement = FINISH(last); statement; statement = statement->next)
        salvage_statement(parser, statement);
}

/* Sorts by position. A tree comes before the tokens that it was made of. */
static int compare_scraps(const void *first, const void *second)
{
    const Scrap *a = *(Scrap *const *)first, *b = *(Scrap *const *)second;
    if (a->begin != b->begin)
        return a->begin < b->begin ? -1 : 1;
    return (b->expression || b->statement) - (a->expression || a->statement);
}

static void drop_covered_tokens(Parser *parser)
{
    uint32_t kept = 0;
    uint64_t covered = 0;
    FOR_EACH(entry, &parser->scraps) {
        const Scrap *scrap = *entry;
        if (!scrap->expression && !scrap->statement && scrap->begin <= covered)
            continue;
        covered = scrap->end > covered ? scrap->end : covered;
        parser->scraps.items[kept++] = *entry;
    }
    parser->scraps.count = kept;
}

static bool is_token(const Parser *parser, uint32_t position, TokenKind kind)
{
    return position < parser->scraps.count && parser->scraps.items[position]->token.kind == kind;
}

/* NULL unless the scrap is a name, or with `may_be_type` a keyword that is a type. */
static AstWord *word_at(Parser *parser, uint32_t position, bool may_be_type)
{
    if (!is_token(parser, position, TOKEN_IDENTIFIER))
        return NULL;
    const Token *token = &parser->scraps.items[position]->token;
    AstWord word = {token->name, token_range(token), classify_word(parser->context, token->name, token->location)};
    return !word.keyword || (may_be_type && word.keyword->kind == KEYWORD_TYPE)
               ? arena_copy(parser->context->arena, &word, sizeof word)
               : NULL;
}

/* Makes one statement from the scraps at `*next`, and moves past them: an operand with its fields, such as `a.b.c`, or
 * a type with the name that it declares. */
static AstStatement *assemble_statement(Parser *parser, uint32_t *next)
{
    const Scrap *first = parser->scraps.items[*next];
    AstWord *word = word_at(parser, (*next)++, true);
    AstExpression *operand = word ? ast_word(parser, word->keyword ? AST_TYPE : AST_NAME, word) : first->expression;
    if (first->token.kind == TOKEN_DOT && word_at(parser, *next, false))
        ++*next; /* skip a field whose operand was lost */
    if (first->statement && first->statement->kind == AST_DECLARATION &&
        first->statement->declaration->kind == AST_FUNCTION && is_token(parser, *next, TOKEN_LEFT_BRACE))
        first->statement->declaration->body =
            STATEMENT(AST_COMPOUND, join_ranges(first->statement->range, parser->shader.end));
    if (!operand)
        return first->statement;
    for (; is_token(parser, *next, TOKEN_DOT) && (word = word_at(parser, *next + 1, false)); *next += 2)
        operand = ast_field(parser, operand, word);
    word = operand->kind == AST_TYPE || operand->kind == AST_NAME ? word_at(parser, *next, false) : NULL;
    if (!word || is_token(parser, *next + 1, TOKEN_LEFT_PAREN) || is_token(parser, *next + 1, TOKEN_DOT))
        return STATEMENT(AST_EXPRESSION, operand->range, .expression = operand);
    ++*next;
    Range range = join_ranges(operand->range, word->range);
    return STATEMENT(AST_DECLARATION, range,
                     .declaration = DECLARATION(AST_VARIABLES, range, NULL, NULL, operand,
                                                ast_declarator(parser, word, NULL, NULL)));
}

AstStatement *assemble_scraps(Parser *parser)
{
    if (!parser->scraps.count)
        return NULL;
    qsort(parser->scraps.items, parser->scraps.count, sizeof(Scrap *), compare_scraps);
    drop_covered_tokens(parser);
    AstStatement *last = NULL;
    for (uint32_t next = 0; next < parser->scraps.count;)
        APPEND(last, last, assemble_statement(parser, &next));
    return FINISH(last);
}
