/* Writes the message for a syntax error, from what the grammar expected and from the tokens of the statement so far. */
#include "parser/build.h"

enum { MOST_LISTED_TOKENS = 3 };

/* A keyword whose extension is off was parsed as a name, which is the likelier cause than whatever came next. */
static bool blame_unavailable_keyword(Parser *parser)
{
    FOR_EACH(token, &parser->statement) {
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

/* '(float)x': a parenthesized type keyword just before the lookahead. */
static bool blame_cast(Parser *parser)
{
    const Token *found = &LAST(&parser->statement);
    if (parser->statement.count < 4 || found[-1].kind != TOKEN_RIGHT_PAREN || found[-3].kind != TOKEN_LEFT_PAREN ||
        found[-2].kind != TOKEN_IDENTIFIER)
        return false;
    const KeywordRow *row = classify_word(parser->context, found[-2].name, found[-2].location);
    if (!row || row->kind != KEYWORD_TYPE)
        return false;
    report_error(parser->context, join_ranges(token_range(found - 3), token_range(found - 1)), "GLSL has no casts");
    report_label(parser->context, "write '%s(...)', or enable GL_NV_explicit_typecast", found[-2].name->text);
    return true;
}

static uint32_t line_of(Context *context, const Token *token)
{
    return position_at(context->arena, &context->sources, token->location).line;
}

/* 'vec4 sample = ...'. Each later use of the name is a syntax error too, which would only repeat this one. */
static bool blame_keyword_as_name(Parser *parser)
{
    Context *context = parser->context;
    FOR_EACH(token, &parser->statement)
        if (token->kind == TOKEN_IDENTIFIER && map_find(&parser->keywords_as_names, (MapKey){token->name->id, 0})) {
            repeat_error(context);
            return true;
        }
    const Token *found = &LAST(&parser->statement);
    if (parser->statement.count < 2 || found->kind != TOKEN_IDENTIFIER || found[-1].kind != TOKEN_IDENTIFIER)
        return false;
    const KeywordRow *type = classify_word(context, found[-1].name, found[-1].location),
                     *name = classify_word(context, found->name, found->location);
    if (!type || type->kind != KEYWORD_TYPE || !name || name->kind == KEYWORD_TYPE ||
        line_of(context, found - 1) != line_of(context, found))
        return false;
    report_error(context, token_range(found), "'%s' is a keyword, so it cannot be a name", found->name->text);
    report_label(context, name->kind == KEYWORD_QUALIFIER ? "choose another name, or put the qualifier before the type"
                                                          : "choose another name");
    map_store(context->arena, &parser->keywords_as_names, (MapKey){found->name->id, 0}, parser);
    return true;
}

/* After the '}' of a struct or block, the next declaration's type is refused, or is taken for an instance's name. */
static bool blame_unfinished_struct(Parser *parser, const char *const *expected, int count)
{
    Context *context = parser->context;
    const Token *first = parser->statement.items, brace = {.location = parser->brace_before};
    if (!brace.location || parser->statement.count > 2 || LAST(&parser->statement).kind != TOKEN_IDENTIFIER ||
        first->kind != TOKEN_IDENTIFIER || is_expected(expected, count, "return") ||
        is_expected(expected, count, "precision") ||
        (parser->statement.count == 2 &&
         (!is_expected(expected, count, ";") || line_of(context, first) == line_of(context, &brace) ||
          classify_word(context, first->name, first->location))))
        return false;
    report_error(context, token_range(&LAST(&parser->statement)), "expected a semicolon before '%s'",
                 first->name->text);
    report_note(context, (Range){brace.location, brace.location + 1},
                "a struct, a block or a list needs one after its '}'");
    return true;
}

static void note_likely_cause(Parser *parser, bool expects_semicolon)
{
    Context *context = parser->context;
    const Token *found = &LAST(&parser->statement);
    if (expects_semicolon && parser->statement.count > 1 && line_of(context, found - 1) != line_of(context, found))
        report_note(context, token_range(found - 1), "a semicolon is probably missing after this");
}

void report_syntax_error(Parser *parser, const char *const *expected, int count)
{
    Context *context = parser->context;
    bool is_follow_on = parser->recovering;
    uint32_t known_tokens = parser->statement.count + parser->tokens_ahead;
    for (uint32_t i = parser->marked_tokens; i < known_tokens; i++)
        if (parser->statement.items[i].name)
            parser->statement.items[i].name->near_syntax_error = true;
    for (uint32_t i = 0; !is_follow_on && i < parser->statement.count; i++)
        salvage_token(parser, &parser->statement.items[i]);
    parser->marked_tokens = known_tokens;
    parser->shader.has_syntax_errors = parser->recovering = true;
    if (is_follow_on || blame_unavailable_keyword(parser) || blame_cast(parser) || blame_keyword_as_name(parser) ||
        blame_habit(parser) || blame_unfinished_struct(parser, expected, count))
        return;

    const Token *token = &LAST(&parser->statement);
    const char *wanted = describe_expected(context->arena, expected, count), *found = describe_found(parser, token);
    if (wanted)
        report_error(context, token_range(token), "expected %s, but found %s", wanted, found);
    else
        report_error(context, token_range(token), "did not expect %s here", found);
    report_cause(context, CAUSE_SYNTAX, NULL);
    note_likely_cause(parser, is_expected(expected, count, ";"));
}
