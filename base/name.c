#include "base/name.h"

#include "base/hash.h"

static bool word_has_text(const Word *word, const char *text, size_t length)
{
    return word[1].text - word->text == length + 1 && have_same_bytes(word_text(word), text, length);
}

static const Word *find_hashed_word(const char *text, size_t length, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        WordSlot slot = word_slots[i % WORD_SLOT_COUNT];
        if (!slot)
            return words;
        uint32_t index = slot ^ word_tag(hash);
        if (index < WORD_SLOT_COUNT && word_has_text(&words[index], text, length))
            return &words[index];
    }
}

const Word *find_word(const char *text, size_t length)
{
    return find_hashed_word(text, length, hash_text(text, length));
}

static void link_name(NameTable *table, Name *name)
{
    Name **bucket = &table->buckets[name->hash & (table->capacity - 1)];
    name->next = *bucket;
    *bucket = name;
}

static void grow(Arena *arena, NameTable *table)
{
    NameTable old = *table;
    table->capacity = old.capacity ? old.capacity * 4 : 256;
    table->buckets = NEW_ARRAY(arena, Name *, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        for (Name *name = old.buckets[i], *next; name; name = next) {
            next = name->next;
            link_name(table, name);
        }
}

static Name *add_to_table(Arena *arena, NameTable *table, const char *text, size_t length, uint32_t hash)
{
    if (table->count == table->capacity)
        grow(arena, table);
    Name *name = arena_reserve(arena, sizeof(Name) + (length | 7) + 1);
    *name = (Name){.hash = hash, .length = (uint32_t)length, .id = table->count++};
    name->word = text[0] > '9' ? find_hashed_word(text, length, hash) : words; /* no word begins with a digit */
    memset(name->text + (length & ~(size_t)7), 0, 8);
    copy_bytes(name->text, text, length);
    link_name(table, name);
    return name;
}

static Name *first_in_bucket(const NameTable *table, uint32_t hash)
{
    return table->buckets ? table->buckets[hash & (table->capacity - 1)] : NULL;
}

Name *intern_short_name(Arena *arena, NameTable *table, const char *text, size_t length, uint64_t bytes)
{
    ASSERT(length < 8 && bytes == few_bytes(text, length));
    uint32_t hash = hash_few_bytes(bytes);
    for (Name *name = first_in_bucket(table, hash); name; name = name->next)
        if (eight_bytes(name->text) == bytes && name->length == length)
            return name;
    return add_to_table(arena, table, text, length, hash);
}

Name *intern_name(Arena *arena, NameTable *table, const char *text, size_t length)
{
    if (length < 8)
        return intern_short_name(arena, table, text, length, few_bytes(text, length));
    uint32_t hash = hash_text(text, length);
    for (Name *name = first_in_bucket(table, hash); name; name = name->next)
        if (name->hash == hash && name->length == length && have_same_bytes(name->text, text, length))
            return name;
    return add_to_table(arena, table, text, length, hash);
}

void forget_symbols(NameTable *table)
{
    for (uint32_t i = 0; i < table->capacity; i++)
        for (Name *name = table->buckets[i]; name; name = name->next)
            name->symbol = NULL;
}
