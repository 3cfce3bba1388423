#include <ctype.h>
#include <stdlib.h>

#include "clients/server/server.h"

void *allocate_lasting(Server *server, size_t size)
{
    void *block = calloc(1, size);
    if (!block)
        longjmp(*server->arena.escape, ESCAPE_OUT_OF_MEMORY);
    return block;
}

char *copy_string(Server *server, const char *text, size_t length)
{
    return memcpy(allocate_lasting(server, length + 1), text, length);
}

const char *lower_case(Arena *arena, const char *text)
{
    char *copy = arena_string(arena, text, strlen(text));
    for (char *letter = copy; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return copy;
}

bool has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool add_to_set(Arena *arena, NameTable *set, const char *text)
{
    uint32_t count = set->count;
    intern_name(arena, set, text, strlen(text));
    return set->count > count;
}

bool is_listed(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *found = list; length && (found = strstr(found, word)); found++)
        if ((found == list || found[-1] == ' ') && (!found[length] || found[length] == ' '))
            return true;
    return false;
}

const char *take_listed(Arena *arena, const char **rest)
{
    const char *word = *rest ? *rest + strspn(*rest, " ") : "";
    size_t length = strcspn(word, " ");
    *rest = word + length;
    return length ? arena_string(arena, word, length) : NULL;
}

const char *macro_of_flag(Arena *arena, const char *flag)
{
    return arena_string(arena, flag + 2, strcspn(flag + 2, "="));
}
