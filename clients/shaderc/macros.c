/* The macros of shaderc's options. A program may keep one set of options and redefine a macro for each permutation of
 * its shaders, so a definition replaces the earlier one in a hash table, and each compile joins the table's lines. */
#include <stdlib.h>
#include <string.h>

#include "clients/shaderc/options.h"

#define DEFINE "#define "

/* The slot of the macro that the line defines, or else the free one for it. */
static char **find_slot(const Macros *macros, const char *line)
{
    const char *name = line + strlen(DEFINE);
    size_t length = strcspn(name, " (");
    uint32_t hash = 2166136261; /* FNV-1a */
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)name[i]) * 16777619;
    for (;; hash++) {
        char **slot = &macros->lines[hash & (macros->capacity - 1)];
        const char *other = *slot ? *slot + strlen(DEFINE) : name;
        if (strcspn(other, " (") == length && memcmp(other, name, length) == 0)
            return slot;
    }
}

static bool grow(Macros *macros)
{
    size_t capacity = macros->capacity ? 2 * macros->capacity : 16;
    Macros larger = {calloc(capacity, sizeof(char *)), macros->count, capacity};
    if (!larger.lines)
        return false;
    for (size_t i = 0; i < macros->capacity; i++)
        if (macros->lines[i])
            *find_slot(&larger, macros->lines[i]) = macros->lines[i];
    free(macros->lines);
    *macros = larger;
    return true;
}

bool define_macro(Macros *macros, const char *name, size_t name_length, const char *value, size_t value_length)
{
    char *line = NULL;
    for (; name && name_length && (*name == ' ' || *name == '\t'); name_length--)
        name++;
    if ((2 * macros->count >= macros->capacity && !grow(macros)) ||
        !append_text(&line, &(size_t){0}, DEFINE "%.*s %.*s\n", (int)name_length, name ? name : "", (int)value_length,
                     value ? value : ""))
        return false;
    char **slot = find_slot(macros, line);
    macros->count += !*slot;
    free(*slot);
    *slot = line;
    return true;
}

bool copy_macros(Macros *copy, const Macros *macros)
{
    *copy = (Macros){0};
    if (!macros->count)
        return true;
    copy->lines = calloc(macros->capacity, sizeof(char *));
    if (!copy->lines)
        return false;
    copy->count = macros->count;
    copy->capacity = macros->capacity;
    for (size_t i = 0; i < macros->capacity; i++)
        if (macros->lines[i] && !append_text(&copy->lines[i], &(size_t){0}, "%s", macros->lines[i]))
            return false;
    return true;
}

char *join_macros(const Macros *macros)
{
    size_t size = 1;
    for (size_t i = 0; i < macros->capacity; i++)
        size += macros->lines[i] ? strlen(macros->lines[i]) : 0;
    char *text = calloc(size, 1);
    for (size_t i = 0, end = 0; text && i < macros->capacity; i++)
        if (macros->lines[i]) {
            size_t length = strlen(macros->lines[i]);
            memcpy(text + end, macros->lines[i], length + 1);
            end += length;
        }
    return text;
}

void release_macros(Macros *macros)
{
    for (size_t i = 0; i < macros->capacity; i++)
        free(macros->lines[i]);
    free(macros->lines);
}
