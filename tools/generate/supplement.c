/* SPIRV-Headers grow, and now and then correct themselves. A 'spirv' row states an entry of the grammar that some
 * release lacks or has otherwise, and takes the place of whatever the release at hand says. So every release gives the
 * same compiler. A name that spirv.h lacks gets its constant here. */
#include "tools/generate/definitions.h"
#include "tools/generate/spirv.h"

bool checks_supplements;

/* Where the grammar lists entries of one sort, and what it calls their fields. */
typedef struct {
    const Json *owner;
    const char *list, *name, *number, *operands;
} Listing;

static Listing instructions(void)
{
    return (Listing){core_grammar(), "instructions", "opname", "opcode", "operands"};
}

static Listing enumerants_of(const Json *kind)
{
    return (Listing){kind, "enumerants", "enumerant", "value", "parameters"};
}

static void add_to_list(const Json *entry, const char *key, const char *name)
{
    if (!json_member(entry, key))
        set_json_member(entry, &(Json){.key = key});
    for (const Json *item = json_items(entry, key); item; item = item->next)
        if (equal(item->text, name))
            return;
    insert_json_item(entry, key, parse_json(arena_format(arena, "\"%s\"", name)), NULL);
}

/* Releases before 1.3.290 repeat an entry for each of its names, and leave out the version of what only an extension
 * has. */
static void modernize(Listing listing)
{
    for (Json *entry = (Json *)json_items(listing.owner, listing.list); entry; entry = entry->next) {
        for (const Json *twin;
             (twin = entry->next) && json_number(twin, listing.number) == json_number(entry, listing.number);
             entry->next = twin->next) {
            add_to_list(entry, "aliases", json_text(twin, listing.name));
            for (const Json *extension = json_items(twin, "extensions"); extension; extension = extension->next)
                add_to_list(entry, "extensions", extension->text);
        }
        if (json_items(entry, "extensions") && !json_member(entry, "version"))
            set_json_member(entry, &(Json){"version", "None"});
    }
}

void modernize_grammar(void)
{
    modernize(instructions());
    for (const Json *kind = json_items(core_grammar(), "operand_kinds"); kind; kind = kind->next)
        modernize(enumerants_of(kind));
}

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

/* A name such as Non-Uniform is several tokens. */
static const char *class_name(const Row *row)
{
    const char *name = "";
    for (Tokens parts = row->clauses[OF]; !at_end(&parts);)
        name = arena_format(arena, "%s%s", name, take(&parts));
    return name;
}

static bool have_same_operands(const Json *a, const Json *b)
{
    for (; a && b; a = a->next, b = b->next)
        if (!equal(json_text(a, "kind"), json_text(b, "kind")) ||
            !equal(json_text(a, "quantifier"), json_text(b, "quantifier")))
            return false;
    return a == b;
}

/* After the names that the release has, a row may list those that a newer extension adds. */
static bool begins_with_names(const Json *stated, const Json *known)
{
    if (!known)
        return !stated;
    for (; stated && known; stated = stated->next, known = known->next)
        if (!equal(stated->text, known->text))
            return false;
    return !known;
}

static void check_agreement(Listing listing, const Json *stated, const Json *known)
{
    if (!equal(json_text(stated, listing.name), json_text(known, listing.name)))
        fail("SPIRV-Headers calls this '%s'", json_text(known, listing.name));
    if (!have_same_operands(json_items(stated, listing.operands), json_items(known, listing.operands)))
        fail("SPIRV-Headers gives this other operands");
    if (*json_text(stated, "class") && !equal(json_text(stated, "class"), json_text(known, "class")))
        fail("SPIRV-Headers puts this in the class '%s'", json_text(known, "class"));
    if (!begins_with_names(json_items(stated, "capabilities"), json_items(known, "capabilities")) ||
        !begins_with_names(json_items(stated, "extensions"), json_items(known, "extensions")))
        fail("SPIRV-Headers lists other capabilities or extensions for this");
}

/* Returns whether the name is new. The list stays sorted by number. */
static bool merge_entry(Listing listing, Json *stated)
{
    const Json *next = json_items(listing.owner, listing.list);
    const Json *namesake = find_grammar_entry(next, listing.name, json_text(stated, listing.name));
    uint32_t number = json_number(stated, listing.number);
    if (namesake && json_number(namesake, listing.number) != number)
        fail("SPIRV-Headers gives this the number %u", json_number(namesake, listing.number));
    while (next && json_number(next, listing.number) < number)
        next = next->next;
    if (!next || json_number(next, listing.number) != number) {
        set_json_member(stated, &(Json){"version", "None"});
        insert_json_item(listing.owner, listing.list, stated, next);
        return true;
    }
    if (checks_supplements)
        check_agreement(listing, stated, next);
    add_to_list(next, "aliases", json_text(next, listing.name));
    for (const Json *member = stated->first; member; member = member->next)
        set_json_member(next, member);
    return !namesake;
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
    if (known)
        return;
    insert_json_item(
        core_grammar(), "operand_kinds",
        parse_json(arena_format(arena, "{\"kind\": \"%s\", \"category\": \"%s\", \"enumerants\": []}", name, category)),
        NULL);
    define_spirv_type(arena_format(arena, "Spv%s%s", name, equal(category, "BitEnum") ? "Mask" : ""));
}

static void read_entry(const Row *row, const char *kind, Tokens head)
{
    bool is_instruction = equal(kind, "Op");
    Listing listing = is_instruction ? instructions() : enumerants_of(find_kind(kind));
    if (!listing.owner || !json_member(listing.owner, listing.list))
        fail("SPIR-V has no enumeration '%s': state it above with 'spirv enumeration' or 'spirv mask'", kind);
    const char *name = take(&head);
    expect(&head, "=");
    const char *number = take(&head), *operands = read_operands(&head);
    expect_end(&head);
    Json *stated = parse_json(arena_format(
        arena,
        "{\"%s\": \"%s%s\", \"%s\": %s, \"%s\": %s, \"class\": \"%s\", \"capabilities\": %s, \"extensions\": %s}",
        listing.name, is_instruction ? "Op" : "", name, listing.number, number, listing.operands, operands,
        class_name(row), declared_names(row, false), declared_names(row, true)));
    if (merge_entry(listing, stated))
        define_spirv_constant(
            arena_format(arena, "Spv%s%s%s", kind, name,
                         !is_instruction && equal(json_text(listing.owner, "category"), "BitEnum") ? "Mask" : ""),
            json_number(stated, listing.number));
}

/* A promoted extension enables the capabilities of the one that it was, and is preferred to it. */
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
