#include "tools/generate/common.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static void *allocate(void *user, size_t size)
{
    (void)user;
    void *block = malloc(size);
    if (!block)
        fail("out of memory");
    return block;
}

static Arena the_arena = {.allocator = {.allocate = allocate}};
Arena *const arena = &the_arena;
const char *current_place = "generate";

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: error: ", current_place);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

static const char *try_reading(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    Text text = {0};
    char block[65536];
    size_t size;
    do {
        size = fread(block, 1, sizeof block, file);
        text_append(arena, &text, block, size);
    } while (size == sizeof block);
    fclose(file);
    return text.items;
}

const char *read_text_file(const char *path)
{
    const char *text = try_reading(path);
    if (!text)
        fail("cannot read %s", path);
    return text;
}

void write_text_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        fail("cannot write %s", path);
}

void write_if_changed(const char *folder, const char *name, const Text *text)
{
    const char *path = arena_format(arena, "%s/%s", folder, name);
    const char *wanted = arena_format(arena, "/* Made by tools/generate. Do not edit. */\n%s", text->items);
    const char *present = try_reading(path);
    if (!present || !equal(present, wanted))
        write_text_file(path, wanted);
}

const char *upper_case(const char *word)
{
    char *copy = arena_string(arena, word, strlen(word));
    for (char *character = copy; *character; character++)
        *character = (char)toupper((unsigned char)*character);
    return copy;
}

int find_string(const Strings *strings, const char *string)
{
    for (uint32_t i = 0; i < strings->count; i++)
        if (equal(strings->items[i], string))
            return (int)i;
    return -1;
}

int add_string(Strings *strings, const char *string)
{
    int index = find_string(strings, string);
    if (index >= 0)
        return index;
    PUSH(arena, strings, string);
    return (int)strings->count - 1;
}

uint32_t add_row(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    PUSH(arena, &table->rows, arena_format_list(arena, format, arguments));
    va_end(arguments);
    return table->rows.count - 1;
}

uint32_t share_rows(Table *table, uint32_t first)
{
    const char **rows = table->rows.items;
    uint32_t count = table->rows.count - first;
    for (uint32_t start = 0; start + count <= first; start++) {
        uint32_t matched = 0;
        while (matched < count && equal(rows[start + matched], rows[first + matched]))
            matched++;
        if (matched == count) {
            table->rows.count = first;
            return start;
        }
    }
    return first;
}

void print_table(Text *out, const Table *table)
{
    APPEND(out, "\nconst %s %s[%s] = {\n", table->type, table->name,
           table->length ? table->length : arena_format(arena, "%u", table->rows.count ? table->rows.count : 1));
    FOR_EACH(row, &table->rows)
        APPEND(out, "    %s,\n", *row);
    APPEND(out, "%s};\n", table->rows.count ? "" : "    {0},\n");
}

uint32_t add_to_pool(Text *pool, const char *string)
{
    uint32_t offset = pool->count;
    text_append(arena, pool, string, strlen(string) + 1);
    return offset;
}

/* Not as a string, which C11 promises only 4095 characters. */
void print_pool(Text *out, const char *name, const Text *pool)
{
    APPEND(out, "\nconst char %s[%u] = {\n", name, pool->count);
    for (uint32_t i = 0; i < pool->count; i++)
        APPEND(out, pool->items[i] ? "%d," : "%d,\n", pool->items[i]);
    APPEND(out, "};\n");
}

void print_enum(Text *out, const char *type, const char *prefix, const Strings *names, int start)
{
    APPEND(out, "\ntypedef enum {\n");
    for (uint32_t i = 0; i < names->count; i++)
        APPEND(out, "    %s_%s = %d,\n", prefix, names->items[i], start + (int)i);
    APPEND(out, "    %s_COUNT = %d\n} %s;\n", prefix, start + (int)names->count, type);
}
