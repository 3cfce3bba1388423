#include "clients/server/workspace/tokens.h"

#include <ctype.h>

#include "base/source.h"

Tokenizer start_tokenizer(const char *text, size_t length)
{
    size_t mark = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    return (Tokenizer){text + mark, text + length, .at_line_start = true};
}

static bool is_newline(char character)
{
    return character == '\n' || character == '\r';
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* Of a backslash and the end of its line; 0 if the text begins otherwise. */
static size_t continuation_length(const char *text)
{
    return text[0] != '\\' || !is_newline(text[1]) ? 0 : text[1] == '\r' && text[2] == '\n' ? 3 : 2;
}

/* Passes over spaces, comments and continuations, up to a token or the end of a directive. */
static void skip_blanks(Tokenizer *tokenizer)
{
    const char *next = tokenizer->next, *end = tokenizer->end;
    while (next < end && !(is_newline(*next) && tokenizer->in_directive)) {
        if ((unsigned char)*next <= ' ') {
            tokenizer->at_line_start |= is_newline(*next++);
        } else if (next[0] == '/' && next[1] == '/') {
            while (next < end && !is_newline(*next))
                next += continuation_length(next) ? continuation_length(next) : 1;
        } else if (next[0] == '/' && next[1] == '*') {
            const char *close = strstr(next + 2, "*/");
            next = close ? close + 2 : end;
        } else if (continuation_length(next)) {
            next += continuation_length(next);
        } else {
            break;
        }
    }
    tokenizer->next = next;
}

static RawToken take(Tokenizer *tokenizer, RawKind kind, size_t length)
{
    tokenizer->next += length;
    return (RawToken){kind, tokenizer->next - length, (uint32_t)length};
}

static size_t word_length(const char *text, bool is_number)
{
    size_t length = 0;
    while (is_word_character(text[length]) || (is_number && text[length] == '.'))
        length++;
    return length;
}

static RawToken read_directive(Tokenizer *tokenizer)
{
    tokenizer->next++;
    tokenizer->in_directive = true;
    skip_blanks(tokenizer);
    RawToken name = take(tokenizer, RAW_DIRECTIVE, word_length(tokenizer->next, false));
    tokenizer->wants_header_name = is_raw(name, "include") || is_raw(name, "import") || is_raw(name, "moj_import");
    return name;
}

/* Some bundlers take a name without quotes. */
static RawToken read_header_name(Tokenizer *tokenizer)
{
    char opening = *tokenizer->next;
    bool is_quoted = opening == '"' || opening == '<';
    tokenizer->next += is_quoted;
    RawToken name = take(tokenizer, RAW_HEADER_NAME,
                         strcspn(tokenizer->next, opening == '"' ? "\"\r\n"
                                                  : is_quoted    ? ">\r\n"
                                                                 : "; \t\r\n"));
    tokenizer->next += is_quoted && *tokenizer->next && !is_newline(*tokenizer->next);
    return name;
}

RawToken next_raw_token(Tokenizer *tokenizer)
{
    skip_blanks(tokenizer);
    const char *text = tokenizer->next;
    bool at_line_start = tokenizer->at_line_start, wants_header_name = tokenizer->wants_header_name;
    tokenizer->at_line_start = tokenizer->wants_header_name = false;
    if (text == tokenizer->end || is_newline(*text)) {
        RawKind kind = tokenizer->in_directive ? RAW_END_OF_DIRECTIVE : RAW_END;
        tokenizer->in_directive = false;
        return take(tokenizer, kind, 0);
    }
    if (wants_header_name)
        return read_header_name(tokenizer);
    if (*text == '#' && at_line_start)
        return read_directive(tokenizer);
    if (isdigit((unsigned char)*text))
        return take(tokenizer, RAW_NUMBER, word_length(text, true));
    if (is_word_character(*text))
        return take(tokenizer, RAW_WORD, word_length(text, false));
    bool is_pair = text[1] == '=' ? strchr("=!<>", *text) : text[1] == *text && strchr("&|#", *text) ? text : NULL;
    return take(tokenizer, RAW_PUNCTUATOR, 1 + is_pair);
}

static void track_punctuator(Declarators *state, char character)
{
    if (character == '{' && !state->braces++)
        state->in_function = is_raw(state->previous, ")");
    if (character == '}' && state->braces && !--state->braces)
        state->in_function = false;
    if (character == '(' || character == ')')
        state->parentheses += character == '(' ? 1 : state->parentheses ? -1 : 0;
    if (character == ';' || character == '{' || character == '}')
        state->parentheses = state->in_declaration = false;
}

static bool precedes_declarator(const Declarators *state)
{
    RawToken previous = state->previous;
    if (previous.kind == RAW_WORD)
        return !is_raw(previous, "return") && !is_raw(previous, "else") && !is_raw(previous, "case");
    return is_raw(previous, "]") || (is_raw(previous, "}") && !state->in_function) ||
           (is_raw(previous, ",") && state->in_declaration && !state->parentheses);
}

Declares track_declarators(Declarators *state, RawToken token)
{
    bool after_define = state->after_define;
    state->after_define = token.kind == RAW_DIRECTIVE && is_raw(token, "define");
    if (token.kind == RAW_DIRECTIVE || state->in_directive) {
        state->in_directive = token.kind != RAW_END_OF_DIRECTIVE;
        return after_define ? DECLARES_GLOBAL : DECLARES_NOTHING;
    }
    const char *after = token.text + token.length;
    bool declares =
        token.kind == RAW_WORD && precedes_declarator(state) && !is_word_character(after[strspn(after, " \t\r\n")]);
    state->in_declaration |= declares;
    if (token.kind == RAW_PUNCTUATOR)
        track_punctuator(state, *token.text);
    state->previous = token;
    return !declares ? DECLARES_NOTHING : state->in_function || state->parentheses ? DECLARES_LOCAL : DECLARES_GLOBAL;
}
