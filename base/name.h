/* Interned names. A spelling is hashed once, when it is scanned; everything that later phases want to know about it
 * hangs on its Name, so that comparing two names or finding a macro, keyword or symbol is one pointer operation. */
#ifndef BASE_NAME_H
#define BASE_NAME_H

#include "base/arena.h"

/* A word that the definition files mention. Each of `extension`, `keyword` and the rest is the word's first row in the
 * table of that kind, or 0 if it has none. */
typedef struct {
    uint32_t text; /* offset in `definition_text` */
    uint16_t extension, keyword, function, variable, layout, attribute;
} Word;

/* A slot in the hash table of words is 0, or the sum of a word's index and its tag. The tag is some more bits of the
 * word's hash, which reject most other names without a comparison of their text. */
typedef uint16_t WordSlot;
enum { WORD_SLOT_COUNT = 4096 };

static inline WordSlot word_tag(uint32_t hash)
{
    return (WordSlot)(hash - hash % WORD_SLOT_COUNT);
}

/* Generated from the definition files. Word 0 stands for every unknown word. The texts lie in the order of the words,
 * and an extra row at the end says where the last one stops. */
extern const char definition_text[];
extern const Word words[];
extern const WordSlot word_slots[];
extern const uint32_t word_count;

typedef struct Name {
    struct Name *next; /* in its hash bucket */
    const Word *word;
    struct Macro *macro;
    struct Symbol *symbol;         /* the innermost declaration in scope */
    const struct Literal *literal; /* what sema has made of a number */
    uint32_t hash, length;
    uint32_t id;            /* dense, in order of first appearance */
    bool near_syntax_error; /* error recovery may have skipped its declaration, so it is never "undeclared" */
    char text[];            /* zeros follow it, to the end of a group of eight bytes */
} Name;

typedef struct {
    Name **buckets;
    uint32_t count, capacity;
} NameTable;

Name *intern_name(Arena *arena, NameTable *table, const char *text, size_t length);
/* For fewer than eight characters, whose few_bytes the caller has at hand. */
Name *intern_short_name(Arena *arena, NameTable *table, const char *text, size_t length, uint64_t bytes);
const Word *find_word(const char *text, size_t length);

/* Clears the `symbol` of every name, so that the next stage starts with nothing declared. */
void forget_symbols(NameTable *table);

static inline const char *word_text(const Word *word)
{
    return definition_text + word->text;
}

#endif
