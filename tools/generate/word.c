/* The table of known words, and the rows that hang on each. */
#include "base/hash.h"
#include "base/name.h"
#include "tools/generate/definitions.h"

typedef struct {
    const char *text;
    uint32_t offset;
    uint32_t first[LINK_COUNT], last[LINK_COUNT];
} Entry;

static VECTOR(Entry) entries;
static uint16_t slots[WORD_SLOT_COUNT];
static Text pool;

static Table tables[LINK_COUNT] = {
    [LINK_KEYWORD] = {"KeywordRow", "keyword_rows", {0}},       [LINK_FUNCTION] = {"FunctionRow", "function_rows", {0}},
    [LINK_VARIABLE] = {"VariableRow", "variable_rows", {0}},    [LINK_LAYOUT] = {"LayoutRow", "layout_rows", {0}},
    [LINK_ATTRIBUTE] = {"AttributeRow", "attribute_rows", {0}},
};

/* The same probing as base/name.c. */
static Entry *entry_for(const char *text)
{
    if (!entries.count)
        PUSH(arena, &entries, (Entry){.text = "", .offset = add_to_pool(&pool, "")});
    if (!*text)
        return entries.items;
    for (uint32_t hash = hash_text(text, strlen(text));; hash++) {
        uint16_t *slot = &slots[hash % WORD_SLOT_COUNT];
        if (!*slot) {
            if (entries.count > WORD_SLOT_COUNT * 3 / 4)
                fail("too many words for WORD_SLOT_COUNT");
            *slot = (uint16_t)entries.count;
            PUSH(arena, &entries, (Entry){.text = text, .offset = add_to_pool(&pool, text)});
        }
        if (equal(entries.items[*slot].text, text))
            return &entries.items[*slot];
    }
}

uint32_t text_offset(const char *text)
{
    return entry_for(text)->offset;
}

void link_extension(const char *word, uint32_t extension)
{
    entry_for(word)->first[LINK_EXTENSION] = extension;
}

uint32_t add_word_row(const char *word, Link link, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *fields = arena_format_list(arena, format, arguments);
    va_end(arguments);

    Table *table = &tables[link];
    if (!table->rows.count)
        add_row(table, "{0}");
    uint32_t index = add_row(table, "/* %s */ {%s}", word, fields);
    Entry *entry = entry_for(word);
    if (entry->last[link]) {
        const char **previous = &table->rows.items[entry->last[link]];
        *previous = arena_format(arena, "%.*s, .next = %u}", (int)strlen(*previous) - 1, *previous, index);
    } else {
        entry->first[link] = index;
    }
    entry->last[link] = index;
    return index;
}

const char *first_word_row(const char *word, Link link)
{
    if (!entry_for(word)->first[link])
        fail("nothing defines '%s'", word);
    return strchr(tables[link].rows.items[entry_for(word)->first[link]], '{') + 1;
}

void print_keyword_list(Text *out)
{
    FOR_EACH(entry, &entries)
        if (entry->first[LINK_KEYWORD]) {
            const char *kind = strstr(first_word_row(entry->text, LINK_KEYWORD), "KEYWORD_") + strlen("KEYWORD_");
            APPEND(out, "%s %.*s\n", entry->text, (int)strcspn(kind, ","), kind);
        }
}

void print_words(Text *out)
{
    Table word_table = {"Word", "words", {0}}, slot_table = {"WordSlot", "word_slots", {0}};
    FOR_EACH(entry, &entries)
        add_row(&word_table, "{%u, %u, %u, %u, %u, %u, %u}", entry->offset, entry->first[LINK_EXTENSION],
                entry->first[LINK_KEYWORD], entry->first[LINK_FUNCTION], entry->first[LINK_VARIABLE],
                entry->first[LINK_LAYOUT], entry->first[LINK_ATTRIBUTE]);
    add_row(&word_table, "{%u}", pool.count);
    for (uint32_t i = 0; i < WORD_SLOT_COUNT; i++) {
        const char *text = entries.items[slots[i]].text;
        add_row(&slot_table, "%u", slots[i] ? slots[i] + word_tag(hash_text(text, strlen(text))) : 0);
    }
    print_table(out, &word_table);
    print_table(out, &slot_table);
    for (Link link = LINK_KEYWORD; link < LINK_COUNT; link++)
        print_table(out, &tables[link]);
    APPEND(out, "const uint32_t word_count = %u, variable_row_count = %u;\n", entries.count,
           tables[LINK_VARIABLE].rows.count);
    print_pool(out, "definition_text", &pool);
}
