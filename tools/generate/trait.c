/* Traits are the facts about a row that C asks for by name: a 'trait' row declares one, and 'is' gives it to a row. */
#include "tools/generate/definitions.h"

enum { MOST_TRAITS = 32 };

static Strings traits, qualifier_sets;

void collect_trait(const Row *row, Tokens head)
{
    (void)row;
    if (add_string(&traits, take(&head)) != (int)qualifier_sets.count || traits.count > MOST_TRAITS)
        fail("this trait is declared twice, or there are more than %d", MOST_TRAITS);
    PUSH(arena, &qualifier_sets, "(QualifierSet)0");
    expect_end(&head);
}

static uint32_t trait_bits(const Row *row)
{
    uint32_t bits = row->section ? trait_bits(&(Row){.clauses[IS] = row->section->clauses[IS]}) : 0;
    for (Tokens tokens = row->clauses[IS]; !at_end(&tokens); take(&tokens)) {
        int index = find_string(&traits, peek(&tokens, 0));
        if (index < 0)
            fail("'%s' is not a trait", peek(&tokens, 0));
        bits |= 1u << index;
    }
    return bits;
}

const char *row_traits(const Row *row)
{
    return arena_format(arena, "%#xu", trait_bits(row));
}

void note_qualifier_traits(const Row *row, const char *qualifier)
{
    for (uint32_t i = 0, bits = trait_bits(row); i < traits.count; i++)
        if (bits >> i & 1)
            qualifier_sets.items[i] = arena_format(arena, "%s | QUALIFIER_BIT(%s)", qualifier_sets.items[i], qualifier);
}

void print_traits(Text *header)
{
    for (uint32_t i = 0; i < traits.count; i++)
        APPEND(header, "\n#define TRAIT_%s %#xu\n#define QUALIFIERS_%s (%s)\n", traits.items[i], 1u << i,
               traits.items[i], qualifier_sets.items[i]);
}
