/* Feeds tokens to the parser, remembering the latest few, and words syntax errors from them. */
#include "parser/build.h"

enum { MOST_LISTED_TOKENS = 3 };

static void report_stray_token(Parser *parser, const Token *token)
{
    const char *text = token_spelling(token);
    unsigned char first = (unsigned char)text[0];
    Range range = token_range(token);
    if (first >= 0x80)
        report_error(parser->context, range, "GLSL allows only ASCII characters outside comments");
    else if (first < ' ' || first == 0x7f)
        report_error(parser->context, range, "unexpected control character 0x%02x", first);
    else
        report_error(parser->context, range, "unexpected character '%s'", text);
    parser->shader.has_syntax_errors = parser->recovering = true;
}

static bool ends_statement(const Token *token)
{
    return token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_LEFT_BRACE || token->kind == TOKEN_RIGHT_BRACE;
}

const Token *read_token(Parser *parser)
{
    if (parser->token_count && ends_statement(recent_token(parser, 0))) {
        parser->statement_start = parser->token_count;
        parser->recovering = false;
    }
    parser->token_count++;
    Token *token = recent_token(parser, 0);
    while (next_token(parser->preprocessor, token), token->kind >= TOKEN_OTHER && token->kind <= TOKEN_PASTE)
        report_stray_token(parser, token);
    if (parser->recovering && token->name)
        token->name->near_syntax_error = true;
    return token;
}

static uint32_t tokens_in_statement(const Parser *parser)
{
    uint32_t count = parser->token_count - parser->statement_start;
    return count < REMEMBERED_TOKENS ? count : REMEMBERED_TOKENS;
}

/* A keyword whose extension is off was parsed as a name, which is the likelier cause than whatever came next. */
static bool blame_unavailable_keyword(Parser *parser)
{
    for (uint32_t age = tokens_in_statement(parser); age-- > 0;) {
        const Token *token = recent_token(parser, age);
        if (token->kind != TOKEN_IDENTIFIER || !token->name->word->keyword)
            continue;
        const KeywordRow *row = classify_word(parser->context, token->name, token->location);
        if ((!row || row->kind == KEYWORD_RESERVED) &&
            report_unavailable_keyword(parser->context, token->name, token_range(token)))
            return true;
    }
    return false;
}

static bool is_expected(const char *const *expected, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (strcmp(expected[i], name) == 0)
            return true;
    return false;
}

static const char *describe_expected(Arena *arena, const char *const *expected, int count)
{
    if (count > MOST_LISTED_TOKENS) {
        if (is_expected(expected, count, "return"))
            return "a statement";
        if (is_expected(expected, count, "precision"))
            return "a declaration";
        if (is_expected(expected, count, "a number"))
            return "an expression";
        if (is_expected(expected, count, "a type"))
            return "a type";
        return is_expected(expected, count, "a name") ? "a name" : NULL;
    }
    Text text = {0};
    for (int i = 0; i < count; i++) {
        const char *name = expected[i], *separator = i == 0 ? "" : i + 1 == count ? " or " : ", ";
        if (strcmp(name, ";") == 0)
            name = "a semicolon";
        text_format(arena, &text, strchr(name, ' ') ? "%s%s" : "%s'%s'", separator, name);
    }
    return text.items;
}

static const char *describe_found(Parser *parser, const Token *token)
{
    if (token->kind == TOKEN_END)
        return "the end of the file";
    if (token->kind == TOKEN_SEMICOLON)
        return "a semicolon";
    bool is_keyword = token->kind == TOKEN_IDENTIFIER && classify_word(parser->context, token->name, token->location);
    return arena_format(parser->context->arena, "%s'%s'", is_keyword ? "the keyword " : "", token_spelling(token));
}

void report_syntax_error(Parser *parser, const char *const *expected, int count)
{
    Context *context = parser->context;
    for (uint32_t age = 0; age < tokens_in_statement(parser); age++)
        if (recent_token(parser, age)->name)
            recent_token(parser, age)->name->near_syntax_error = true;
    bool is_echo = parser->recovering;
    parser->shader.has_syntax_errors = parser->recovering = true;
    if (is_echo || blame_unavailable_keyword(parser))
        return;

    const Token *token = recent_token(parser, 0);
    const char *wanted = describe_expected(context->arena, expected, count), *found = describe_found(parser, token);
    if (wanted)
        report_error(context, token_range(token), "expected %s, but found %s", wanted, found);
    else
        report_error(context, token_range(token), "did not expect %s here", found);
}
