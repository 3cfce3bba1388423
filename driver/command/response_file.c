/* @FILE stands for the words in FILE, quoted as for gcc: with single or double quotes, or a backslash. On Windows,
 * where a backslash separates folders, it escapes only a quote. */
#include <ctype.h>

#include "driver/command/arguments.h"

enum { MOST_RESPONSE_FILES = 1000 };

static void add_word(Command *command, Strings *words, const char *word);

/* Returns where the word ends. */
static const char *read_word(const Command *command, const char *path, const char *next, Text *word)
{
    char quote = '\0';
    text_append(command->arena, word, "", 0);
    for (; *next && (quote || !isspace((unsigned char)*next)); next++) {
        if (*next == '\\' && next[1] && (!is_separator('\\') || next[1] == '"'))
            text_append(command->arena, word, ++next, 1);
        else if (*next == quote)
            quote = '\0';
        else if (!quote && (*next == '"' || *next == '\''))
            quote = *next;
        else
            text_append(command->arena, word, next, 1);
    }
    if (quote)
        fail(command, "a quote is not closed in '%s'", path);
    return next;
}

void split_words(const Command *command, Strings *words, const char *text, const char *path)
{
    while (*(text += strspn(text, " \t\n\v\f\r"))) {
        Text word = {0};
        text = read_word(command, path, text, &word);
        PUSH(command->arena, words, word.items);
    }
}

static void add_file(Command *command, Strings *words, const char *path)
{
    if (command->protected_files.count == MOST_RESPONSE_FILES)
        fail(command, "more than %d response files: does '%s' name itself?", MOST_RESPONSE_FILES, path);
    Strings inner = {0};
    split_words(command, &inner, read_settings_file(command, path).text.items, path);
    FOR_EACH(word, &inner)
        add_word(command, words, *word);
}

static void add_word(Command *command, Strings *words, const char *word)
{
    if (word[0] == '@')
        add_file(command, words, word + 1);
    else
        PUSH(command->arena, words, word);
}

const char *const *expand_response_files(Command *command, const char *const *words)
{
    Strings expanded = {0};
    for (; *words; words++)
        add_word(command, &expanded, *words);
    PUSH(command->arena, &expanded, NULL);
    return expanded.items;
}
