/* 'spirv' rows: parts of SPIR-V that may be newer than the headers at hand. What the grammar lacks is added to it
 * before anything reads it, and gets the constant that spirv.h would have. What the grammar has must agree with the
 * row. */
#include "tools/generate/definitions.h"
#include "tools/generate/spirv.h"

/* Where the grammar lists entries of one sort, and what it calls their fields. */
typedef struct {
    const Json *owner;
    const char *list, *name, *number, *operands;
} Listing;

/* A list such as '(IdRef, LiteralInteger?, IdRef*)', as JSON. */
static const char *read_operands(Tokens *head)
{
    Text text = {0};
    APPEND(&text, "[");
    if (accept(head, "(")) {
        do {
            const char *kind = take(head), *quantifier = accept(head, "?") ? "?" : accept(head, "*") ? "*" : "";
            APPEND(&text, "{\"kind\": \"%s\", \"quantifier\": \"%s\"}", kind, quantifier);
        } while (accept(head, ","));
        expect(head, ")");
    }
    APPEND(&text, "]");
    return text.items;
}

static const char *declared_names(const Row *row, bool of_extensions)
{
    Text text = {0};
    APPEND(&text, "[");
    for (Tokens names = row->clauses[DECLARES]; !at_end(&names); take(&names))
        if ((strncmp(peek(&names, 0), "SPV_", strlen("SPV_")) == 0) == of_extensions)
            APPEND(&text, "\"%s\" ", peek(&names, 0));
    APPEND(&text, "]");
    return text.items;
}

static bool have_same_operands(const Json *a, const Json *b)
{
    for (; a && b; a = a->next, b = b->next)
        if (!equal(json_text(a, "kind"), json_text(b, "kind")) ||
            !equal(json_text(a, "quantifier"), json_text(b, "quantifier")))
            return false;
    return a == b;
}

/* Later headers may offer more choices than the row. */
static void check_needs(const Json *stated, const Json *known, const char *key)
{
    for (const Json *need = json_items(stated, key); need; need = need->next) {
        const Json *match = json_items(known, key);
        while (match && !equal(match->text, need->text))
            match = match->next;
        if (!match)
            fail("SPIRV-Headers does not list '%s' among the %s of this", need->text, key);
    }
}

static void check_agreement(Listing listing, const Json *stated, const Json *known)
{
    if (json_number(known, listing.number) != json_number(stated, listing.number))
        fail("SPIRV-Headers gives this the number %u", json_number(known, listing.number));
    if (!have_same_operands(json_items(stated, listing.operands), json_items(known, listing.operands)))
        fail("SPIRV-Headers gives this other operands");
    if (*json_text(stated, "class") && !equal(json_text(stated, "class"), json_text(known, "class")))
        fail("SPIRV-Headers puts this in the class '%s'", json_text(known, "class"));
    check_needs(stated, known, "capabilities");
    check_needs(stated, known, "extensions");
}

/* Returns whether the entry is new. The list stays sorted by number. */
static bool merge_entry(Listing listing, Json *stated)
{
    const Json *next = json_items(listing.owner, listing.list);
    const Json *known = find_grammar_entry(next, listing.name, json_text(stated, listing.name));
    if (known) {
        check_agreement(listing, stated, known);
        return false;
    }
    uint32_t number = json_number(stated, listing.number);
    while (next && json_number(next, listing.number) < number)
        next = next->next;
    if (next && json_number(next, listing.number) == number)
        fail("SPIRV-Headers gives the number %u to '%s'", number, json_text(next, listing.name));
    insert_json_item(listing.owner, listing.list, stated, next);
    return true;
}

static const Json *find_kind(const char *name)
{
    return find_grammar_entry(json_items(core_grammar(), "operand_kinds"), "kind", name);
}

static void read_kind(const char *name, const char *category)
{
    const Json *known = find_kind(name);
    if (known && !equal(json_text(known, "category"), category))
        fail("SPIRV-Headers has '%s' as a %s", name, json_text(known, "category"));
    if (!known)
        insert_json_item(core_grammar(), "operand_kinds",
                         parse_json(arena_format(arena, "{\"kind\": \"%s\", \"category\": \"%s\", \"enumerants\": []}",
                                                 name, category)),
                         NULL);
}

static void read_entry(const Row *row, const char *kind, Tokens head)
{
    bool is_instruction = equal(kind, "Op");
    Listing listing = is_instruction ? (Listing){core_grammar(), "instructions", "opname", "opcode", "operands"}
                                     : (Listing){find_kind(kind), "enumerants", "enumerant", "value", "parameters"};
    if (!listing.owner || !json_member(listing.owner, listing.list))
        fail("SPIR-V has no enumeration '%s': state it above with 'spirv enumeration' or 'spirv mask'", kind);
    const char *name = take(&head);
    expect(&head, "=");
    const char *number = take(&head), *operands = read_operands(&head);
    expect_end(&head);
    Json *stated = parse_json(arena_format(
        arena,
        "{\"%s\": \"%s%s\", \"%s\": %s, \"%s\": %s, \"class\": \"%s\", \"capabilities\": %s, \"extensions\": %s, "
        "\"version\": \"None\"}",
        listing.name, is_instruction ? "Op" : "", name, listing.number, number, listing.operands, operands,
        peek(&row->clauses[OF], 0), declared_names(row, false), declared_names(row, true)));
    if (merge_entry(listing, stated))
        define_spirv_constant(
            arena_format(arena, "Spv%s%s%s", kind, name,
                         !is_instruction && equal(json_text(listing.owner, "category"), "BitEnum") ? "Mask" : ""),
            json_number(stated, listing.number));
}

/* A promoted extension enables the capabilities of the one that it was. */
static void read_new_extension(const Row *row, const char *name)
{
    const char *former = peek(&row->clauses[OF], 0);
    add_spirv_extension(name);
    for (const Json *entry = json_items(find_kind("Capability"), "enumerants"); entry; entry = entry->next)
        for (const Json *extension = json_items(entry, "extensions"); extension; extension = extension->next)
            if (equal(extension->text, former))
                insert_json_item(entry, "extensions", parse_json(arena_format(arena, "\"%s\"", name)), extension);
}

void read_supplement(const Row *row, Tokens head)
{
    const char *word = take(&head);
    if (equal(word, "extension"))
        read_new_extension(row, take(&head));
    else if (equal(word, "enumeration") || equal(word, "mask"))
        read_kind(take(&head), equal(word, "mask") ? "BitEnum" : "ValueEnum");
    else
        read_entry(row, word, head);
}
