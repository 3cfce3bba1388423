#include "tools/generate/row.h"

#include <ctype.h>

static const char *const clause_words[CLAUSE_COUNT] = {
    [HEAD] = "",
    [NEEDS] = "needs",
    [DECLARES] = "declares",
    [CHECKS] = "checks",
    [WHERE] = "where",
    [ON] = "on",
    [OF] = "of",
    [IMPLIES] = "implies",
    [IS] = "is",
    [RULES] = "rules",
    [LINKS] = "links",
    [DESCRIPTOR] = "descriptor",
    [VERSIONS] = "versions",
    [ARROW] = "=>",
    [SAYS] = "says",
};

const char *peek(const Tokens *tokens, int ahead)
{
    return tokens->end - tokens->next > ahead ? tokens->next[ahead] : "";
}

const char *take(Tokens *tokens)
{
    if (at_end(tokens))
        fail("the row ends too early");
    return *tokens->next++;
}

bool accept(Tokens *tokens, const char *token)
{
    return equal(peek(tokens, 0), token) && take(tokens);
}

void expect(Tokens *tokens, const char *token)
{
    if (!accept(tokens, token))
        fail("expected '%s' before '%s'", token, peek(tokens, 0));
}

void expect_end(const Tokens *tokens)
{
    if (!at_end(tokens))
        fail("unexpected '%s'", peek(tokens, 0));
}

const char *take_string(Tokens *tokens)
{
    const char *token = take(tokens);
    size_t length = strlen(token);
    if (length < 2 || token[0] != '"' || token[length - 1] != '"')
        fail("expected text in double quotes, but found '%s'", token);
    return arena_string(arena, token + 1, length - 2);
}

static bool is_word_character(const char *text)
{
    return isalnum((unsigned char)*text) || *text == '_' || (*text == '.' && isalnum((unsigned char)text[1]));
}

static size_t token_length(const char *text)
{
    if (text[0] == '.')
        return strspn(text, ".");
    if (text[0] == '"')
        return 2 + strcspn(text + 1, "\"\n");
    size_t length = text[0] == '-' && isdigit((unsigned char)text[1]);
    while (is_word_character(text + length) && strncmp(text + length, "..", 2) != 0)
        length++;
    return length ? length : strncmp(text, "=>", 2) == 0 ? 2 : 1;
}

static void split_line(const char *text, const char *end, Strings *tokens)
{
    while (text += strspn(text, " \t\r"), text < end && *text != '#') {
        size_t length = token_length(text);
        PUSH(arena, tokens, arena_string(arena, text, length));
        text += length;
    }
}

static void split_clauses(Row *row, const Strings *tokens)
{
    Clause clause = HEAD;
    row->clauses[HEAD].next = tokens->items;
    FOR_EACH(token, tokens) {
        for (Clause next = NEEDS; next < CLAUSE_COUNT; next++) {
            if (!equal(*token, clause_words[next]))
                continue;
            if (row->clauses[next].next)
                fail("'%s' comes twice", *token);
            row->clauses[clause].end = token;
            row->clauses[clause = next].next = token + 1;
        }
    }
    row->clauses[clause].end = tokens->items + tokens->count;
}

/* A row begins at the left margin and goes on over indented lines. */
void read_rows(const char *path, Rows *rows)
{
    const Row *section = NULL;
    const char *text = read_text_file(path);
    for (uint32_t line = 1; *text;) {
        Row *row = NEW(arena, Row);
        current_place = row->place = arena_format(arena, "%s:%u", path, line);
        Strings tokens = {0};
        do {
            const char *end = text + strcspn(text, "\n");
            split_line(text, end, &tokens);
            text = end + (*end == '\n');
            line++;
        } while (*text == ' ');
        if (!tokens.count)
            continue;
        split_clauses(row, &tokens);
        row->section = section;
        if (equal(tokens.items[0], "section"))
            section = row;
        else
            PUSH(arena, rows, row);
    }
}
