/* Traits are the facts about a row that C asks for by name: a 'trait' row declares one, and 'is' gives it to a row. */
#include "tools/generate/definitions.h"

enum { MOST_BITS = 32 };

typedef struct {
    uint32_t bit;    /* 0 for one 'of qualifiers', which C knows only as a set */
    Text qualifiers; /* those that have it */
} Trait;

static Strings names;
static VECTOR(Trait) traits;

void collect_trait(const Row *row, Tokens head)
{
    static uint32_t bit_count;
    Tokens of = row->clauses[OF];
    bool has_bit = !accept(&of, "qualifiers");
    if (add_string(&names, take(&head)) != (int)traits.count || (has_bit && bit_count == MOST_BITS))
        fail("this trait is declared twice, or there are more than %d", MOST_BITS);
    PUSH(arena, &traits, (Trait){has_bit ? 1u << bit_count++ : 0});
    expect_end(&head);
    expect_end(&of);
}

static Trait *take_trait(Tokens *tokens)
{
    int index = find_string(&names, peek(tokens, 0));
    if (index < 0)
        fail("'%s' is not a trait", peek(tokens, 0));
    take(tokens);
    return &traits.items[index];
}

static uint32_t trait_bits(Tokens tokens)
{
    uint32_t bits = 0;
    while (!at_end(&tokens))
        bits |= take_trait(&tokens)->bit;
    return bits;
}

const char *row_traits(const Row *row)
{
    return arena_format(arena, "%#xu",
                        trait_bits(row->clauses[IS]) | (row->section ? trait_bits(row->section->clauses[IS]) : 0));
}

static void add_to_sets(Tokens tokens, const char *qualifier)
{
    while (!at_end(&tokens)) {
        Trait *trait = take_trait(&tokens);
        APPEND(&trait->qualifiers, " | QUALIFIER_BIT(%s)", qualifier);
    }
}

void note_qualifier_traits(const Row *row, const char *qualifier)
{
    add_to_sets(row->clauses[IS], qualifier);
    if (row->section)
        add_to_sets(row->section->clauses[IS], qualifier);
}

void print_traits(Text *header)
{
    for (uint32_t i = 0; i < traits.count; i++) {
        const Trait *trait = &traits.items[i];
        if (trait->bit)
            APPEND(header, "\n#define TRAIT_%s %#xu", names.items[i], trait->bit);
        APPEND(header, "\n#define QUALIFIERS_%s ((QualifierSet)0%s)\n", names.items[i],
               trait->qualifiers.count ? trait->qualifiers.items : "");
    }
}
