/* Feeds tokens to the parser. It keeps the tokens of the current statement and the open braces, for the messages
 * about syntax errors. */
#include "parser/build.h"

enum { LONGEST_RUN = 64 };

static void report_once_a_statement(Parser *parser, const Token *token)
{
    if (!parser->recovering)
        report_stray_token(parser->context, token);
    parser->shader.has_syntax_errors = parser->recovering = true;
}

static void track_braces(Parser *parser, const Token *token)
{
    parser->brace_before = token->kind == TOKEN_RIGHT_BRACE ? token->location : 0;
    if (token->kind == TOKEN_LEFT_BRACE)
        PUSH(parser->context->arena, &parser->open_braces, token->location);
    else if (token->kind == TOKEN_RIGHT_BRACE && parser->open_braces.count)
        parser->open_braces.count--;
}

const Token *read_more_tokens(Parser *parser)
{
    ASSERT(!parser->tokens_ahead);
    TokenList *statement = &parser->statement;
    if (statement->count && ends_statement(&LAST(statement))) {
        track_braces(parser, &LAST(statement));
        statement->count = parser->marked_tokens = 0;
        parser->recovering = parser->is_past_end;
    }
    RESERVE(parser->context->syntax_arena, statement, LONGEST_RUN);
    Token *token = &statement->items[statement->count++];
    uint32_t run =
        parser->recovering || parser->context->index ? 0 : read_run(parser->preprocessor, token, LONGEST_RUN);
    ASSERT(run <= LONGEST_RUN);
    if (run) {
        parser->tokens_ahead = run - 1;
        return token;
    }
    while (next_token(parser->preprocessor, token), token->kind >= TOKEN_OTHER && token->kind <= TOKEN_PASTE)
        report_once_a_statement(parser, token);
    if (token->kind == TOKEN_END && parser->open_braces.count)
        close_brace_at_end(parser, token);
    if (parser->recovering && token->name)
        token->name->near_syntax_error = true;
    if (parser->context->index)
        index_token(parser, token);
    return token;
}
