/* How the tables spell a flag. A column lists its spellings with spaces between, and the last character of each says
 * where its value is:
 *
 *     -std=   joined to it, as in '-std=450'
 *     -W*     joined without a '=', as in '-Wall'
 *     -I?     joined, or else the next argument
 *     --vn    the next argument, if the row names a value
 */
#ifndef DRIVER_COMMAND_FLAG_H
#define DRIVER_COMMAND_FLAG_H

#include "base/vector.h"

typedef struct {
    const char *text;
    size_t length; /* without a '*' or '?'; 0 past the last spelling of the list */
    bool may_be_joined, may_be_separate;
} FlagSpelling;

static inline FlagSpelling first_spelling(const char *list)
{
    size_t length = 0;
    while (list[length] && list[length] != ' ')
        length++;
    int last = length ? list[length - 1] : 0;
    bool is_marked = last == '*' || last == '?';
    return (FlagSpelling){list, length - is_marked, is_marked || last == '=', last != '*' && last != '='};
}

static inline FlagSpelling next_spelling(FlagSpelling spelling)
{
    const char *next = spelling.text + spelling.length;
    next += *next == '*' || *next == '?';
    return first_spelling(next + (*next == ' '));
}

#define FOR_EACH_SPELLING(spelling, list)                                                                              \
    for (FlagSpelling spelling = first_spelling(list); (spelling).length; (spelling) = next_spelling(spelling))

/* The heading of a flag in --help and in the manual page, such as "-DNAME, --D, --define-macro NAME". */
static inline const char *flag_synopsis(Arena *arena, const char *list, const char *value_name)
{
    Text text = {0};
    FOR_EACH_SPELLING(spelling, list) {
        text_format(arena, &text, "%s%.*s", text.count ? ", " : "", (int)spelling.length, spelling.text);
        if (*value_name && (!spelling.may_be_separate || !next_spelling(spelling).length))
            text_format(arena, &text, "%s%s", spelling.may_be_separate ? " " : "", value_name);
    }
    return text.items;
}

#endif
