#include "lexer/token.h"

#define PUNCTUATOR_SPELLING(name, spelling) [TOKEN_##name] = {spelling},
static const char spellings[TOKEN_KIND_COUNT][4] = {
    [TOKEN_HASH] = "#", [TOKEN_PASTE] = "##", PUNCTUATORS(PUNCTUATOR_SPELLING)};

const char *punctuator_spelling(TokenKind kind)
{
    return spellings[kind];
}

const char *token_spelling(const Token *token)
{
    return token->name ? token->name->text : spellings[token->kind];
}

/* What word processors and web pages put in place of the character that was meant. */
static const struct {
    char text[4], description[24], meant[24];
} lookalikes[] = {
    {"\xc2\xa0", "no-break space", "an ordinary space"}, {"\xa0", "no-break space", "an ordinary space"},
    {"\xe2\x80\x8b", "zero-width space", "nothing"},     {"\xe3\x80\x80", "wide space", "an ordinary space"},
    {"\xef\xbb\xbf", "byte-order mark", "nothing"},      {"\xe2\x80\x9c", "curly quote", "a straight quote"},
    {"\xe2\x80\x9d", "curly quote", "a straight quote"}, {"\xe2\x80\x98", "curly quote", "a straight quote"},
    {"\xe2\x80\x99", "curly quote", "a straight quote"}, {"\xe2\x80\x93", "typographic dash", "'-'"},
    {"\xe2\x80\x94", "typographic dash", "'-'"},         {"\xe2\x88\x92", "typographic minus", "'-'"},
    {"\xc3\x97", "multiplication sign", "'*'"},          {"\xef\xbc\x9b", "wide semicolon", "an ordinary semicolon"},
};

void report_stray_token(Context *context, const Token *token)
{
    const char *text = token_spelling(token);
    unsigned char first = (unsigned char)text[0];
    Range range = token_range(token);
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        if (strcmp(text, lookalikes[i].text) == 0) {
            report_error(context, range, "this is a %s, which GLSL does not allow: replace it with %s",
                         lookalikes[i].description, lookalikes[i].meant);
            return;
        }
    if (first >= 0x80)
        report_error(context, range, "GLSL allows only ASCII characters outside comments");
    else if (first < ' ' || first == 0x7f)
        report_error(context, range, "unexpected control character 0x%02x", first);
    else if (token->kind == TOKEN_HASH)
        report_error(context, range, "'#' is allowed only at the start of a line");
    else if (first == '\\')
        report_error(context, range, "a backslash must be the very last character of its line");
    else
        report_error(context, range, "unexpected character '%s'", text);
}
