/* Syntax errors that come from the habits of C++ and HLSL. They are told apart by the last few tokens, since all that
 * the grammar can say is which token it wanted. */
#include "lexer/foreign_words.h"
#include "parser/build.h"

/* A pattern ends with the token that the grammar refused. In it, '^' is the start of the statement, TYPE a type's
 * keyword, NAME a word that is no keyword, WORD either of those, and NUMBER a literal. */
static const struct {
    char pattern[24], message[56], advice[72];
} habits[] = {
    {"const WORD &", "GLSL has no references", "pass it by value: remove the '&'"},
    {"TYPE &", "GLSL has no references", "remove the '&', and write 'inout' before the type"},
    {"( NAME &", "GLSL has no references", "remove the '&', and write 'inout' before the type"},
    {", NAME &", "GLSL has no references", "remove the '&', and write 'inout' before the type"},
    {"TYPE *", "GLSL has no pointers", "remove the '*', and write 'inout' before the type"},
    {"- >", "GLSL has no '->'", "write '.'"},
    {"std :", "GLSL has no namespaces", "remove 'std::'"},
    {"for ( WORD NAME :", "GLSL has no range-based 'for'", "count an index up to the array's 'length()'"},
    {"^ NAME :", "GLSL has no labels and no '::'", "remove it"},
    {"WORD NAME :", "GLSL has no semantics, registers or bit fields",
     "use 'layout(location = N)' or 'layout(binding = N)'"},
    {"^ void NAME {", "a function needs parentheses", "write '()' after its name"},
    {"TYPE NAME {", "an initializer needs '='", "write '= {...}', or call a constructor"},
    {"TYPE NAME ( NUMBER", "a variable takes no arguments", "call a constructor, as in 'vec3 v = vec3(1, 2, 3)'"},
    {"^ WORD NAME (", "GLSL has no member functions", "move it out of the struct, or add the '}' that should end that"},
    {"struct NAME NAME", "'struct' only defines a type", "remove 'struct': the name alone is the type"},
    {"^ [ numthreads", "GLSL has no '[numthreads]'", "write 'layout(local_size_x = X, local_size_y = Y) in'"},
    {"^ [ NAME", "an attribute has two pairs of brackets", "write '[[...]]', with GL_EXT_control_flow_attributes"},
    {"^ discard (", "'discard' is a statement", "remove the parentheses"},
    {"and", "GLSL has no operator 'and'", "write '&&'"},
    {"or", "GLSL has no operator 'or'", "write '||'"},
    {"^ NAME =", "a statement must be inside a function",
     "move it into 'main', or give the declaration an initializer"},
};

static bool is_item(const char *item, size_t length, const char *text)
{
    return strlen(text) == length && memcmp(item, text, length) == 0;
}

static bool matches_item(const Parser *parser, const char *item, size_t length, const Token *token)
{
    if (token->kind != TOKEN_IDENTIFIER)
        return is_item(item, length, token->kind == TOKEN_NUMBER ? "NUMBER" : token_spelling(token));
    const KeywordRow *row = classify_word(parser->context, token->name, token->location);
    bool is_type = row && row->kind == KEYWORD_TYPE;
    return is_item(item, length, token->name->text) || (is_type && is_item(item, length, "TYPE")) ||
           (!row && is_item(item, length, "NAME")) || ((is_type || !row) && is_item(item, length, "WORD"));
}

/* Compares from the end backwards. */
static bool matches_pattern(const Parser *parser, const char *pattern)
{
    uint32_t left = parser->statement.count;
    for (size_t end = strlen(pattern), start; end; end = start - (start > 0), left--) {
        for (start = end; start && pattern[start - 1] != ' ';)
            start--;
        if (pattern[start] == '^' || !left)
            return pattern[start] == '^' && !left;
        if (!matches_item(parser, pattern + start, end - start, &parser->statement.items[left - 1]))
            return false;
    }
    return true;
}

/* A statement that begins with a word such as 'constexpr', which was parsed as a type or a function. */
static bool blame_first_word(const Parser *parser)
{
    static const char *const words[] = {"cbuffer", "constexpr", "elif", "groupshared"};
    const Token *first = parser->statement.items;
    for (size_t i = 0; i < COUNT_OF(words) && first->kind == TOKEN_IDENTIFIER; i++)
        if (strcmp(first->name->text, words[i]) == 0) {
            report_error(parser->context, token_range(first), "GLSL has no '%s'", words[i]);
            report_label(parser->context, "%s", advice_for(first->name));
            return true;
        }
    return false;
}

bool blame_habit(const Parser *parser)
{
    if (blame_first_word(parser))
        return true;
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (matches_pattern(parser, habits[i].pattern)) {
            report_error(parser->context, token_range(&LAST(&parser->statement)), "%s", habits[i].message);
            report_label(parser->context, "%s", habits[i].advice);
            return true;
        }
    return false;
}
