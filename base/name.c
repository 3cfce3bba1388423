#include "base/name.h"

#include "base/hash.h"

static const Word *find_hashed_word(const char *text, size_t length, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        const WordSlot *slot = &word_slots[i % WORD_SLOT_COUNT];
        if (!slot->word)
            return words;
        const char *known = definition_text + slot->text;
        if (slot->tag == word_tag(hash, length) && memcmp(known, text, length) == 0)
            return &words[slot->word];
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

Name *intern_name(Arena *arena, NameTable *table, const char *text, size_t length)
{
    if (table->count == table->capacity)
        grow(arena, table);
    uint32_t hash = hash_text(text, length);
    for (Name *name = table->buckets[hash & (table->capacity - 1)]; name; name = name->next)
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0)
            return name;

    Name *name = arena_reserve(arena, sizeof(Name) + length + 1);
    *name = (Name){.hash = hash, .length = (uint32_t)length, .id = table->count++};
    name->word = text[0] > '9' ? find_hashed_word(text, length, hash) : words; /* no word begins with a digit */
    memcpy(name->text, text, length);
    name->text[length] = '\0';
    link_name(table, name);
    return name;
}

void forget_symbols(NameTable *table)
{
    for (uint32_t i = 0; i < table->capacity; i++)
        for (Name *name = table->buckets[i]; name; name = name->next)
            name->symbol = NULL;
}
