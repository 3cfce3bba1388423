/* The rows that define one word each: keywords, qualifiers, layout names, attributes, constants and variables. */

#include "tools/generate/definitions.h"
#include "tools/generate/spirv.h"

/* A set of either kind is one 64-bit word. */
enum { MOST_OF_A_KIND = 64 };

static Strings qualifiers, storages, layouts, groups;
static VECTOR(const char *) group_members;
/* For each site that a qualifier's 'on' may name, the qualifiers that name it. */
static struct {
    const char *name;
    Text members;
} sites[] = {{"default"}, {"variable"}, {"block"}, {"member"}, {"parameter"}, {"result"}, {"type"}};
static Text with_sites; /* the qualifiers that name any */
static Table qualifier_rows = {"QualifierRow", "qualifier_rows", {0}, "QUALIFIER_COUNT"};

static void add_keyword(const Row *row, const char *word, const char *kind, const char *payload)
{
    add_word_row(word, LINK_KEYWORD, ".kind = KEYWORD_%s, .payload = %s, .availability = %u", kind, payload,
                 row_availability(row, 0));
}

void read_keywords(const Row *row, Tokens head)
{
    while (!at_end(&head)) {
        const char *word = take(&head);
        add_keyword(row, word, upper_case(word), "0");
    }
}

void read_reserved(const Row *row, Tokens head)
{
    while (!at_end(&head))
        add_keyword(row, take(&head), "RESERVED", "0");
}

void read_statement(const Row *row, Tokens head)
{
    Tokens arrow = row->clauses[ARROW];
    add_keyword(row, take(&head), "STATEMENT", operation_named(take(&arrow)));
}

static void add_synonym(const Row *row, const char *word, const char *original)
{
    const char *fields = first_word_row(original, LINK_KEYWORD);
    add_word_row(word, LINK_KEYWORD, "%.*s.availability = %u", (int)(strstr(fields, ".availability") - fields), fields,
                 row_availability(row, 0));
}

void read_synonym(const Row *row, Tokens head)
{
    Tokens of = row->clauses[OF];
    add_synonym(row, take(&head), take(&of));
    expect_end(&head);
}

void read_also(const Row *row, Tokens head)
{
    while (!at_end(&head)) {
        const char *word = take(&head);
        add_synonym(row, word, word);
    }
}

static void add_to_group(const Row *row, const char *word, const char *group)
{
    uint32_t index = (uint32_t)add_string(&groups, upper_case(group));
    if (index == group_members.count)
        PUSH(arena, &group_members, "0");
    group_members.items[index] = arena_format(arena, "%s | QUALIFIER_BIT(%s)", group_members.items[index], word);
    note_qualifier_traits(row, word);
}

static void add_to_sites(Tokens on, const char *word)
{
    if (!at_end(&on))
        APPEND(&with_sites, " | QUALIFIER_BIT(%s)", word);
    for (size_t i = 0; i < COUNT_OF(sites); i++)
        if (accept(&on, sites[i].name))
            APPEND(&sites[i].members, " | QUALIFIER_BIT(%s)", word);
    expect_end(&on);
}

void read_qualifier(const Row *row, Tokens head)
{
    const char *word = take(&head);
    bool takes_arguments = accept(&head, "(") && accept(&head, ")");
    expect_end(&head);
    Tokens of = row->clauses[OF], arrow = row->clauses[ARROW];
    const char *group = take(&of), *enumerant = "NO_ENUMERANT";
    bool is_storage = equal(group, "storage");
    if (!at_end(&arrow) && !equal(peek(&arrow, 0), "@"))
        enumerant =
            arena_format(arena, "%u", enumerant_value(is_storage ? "StorageClass" : "Decoration", take(&arrow)));
    if (!qualifiers.count) {
        add_string(&qualifiers, "NONE");
        add_row(&qualifier_rows, "{.enumerant = NO_ENUMERANT}");
    }
    Strings *kind = is_storage ? &storages : &qualifiers;
    if (find_string(kind, word) < 0)
        add_row(&qualifier_rows, "[QUALIFIER_%s] = {%u, %s, GROUP_%s, %s, %u, %u, %u}", word, text_offset(word),
                row_traits(row), upper_case(group), enumerant, row_declares(row),
                clause_hook(row, RULES, QUALIFIER_RULES), lowering_hook(arrow, QUALIFIER_LOWERINGS));
    if (add_string(kind, word) >= MOST_OF_A_KIND)
        fail("a set has room for only %d of these qualifiers", MOST_OF_A_KIND);
    if (!is_storage)
        add_to_group(row, word, group);
    add_to_sites(row->clauses[ON], word);
    add_keyword(row, word, takes_arguments ? "QUALIFIER_WITH_ARGUMENTS" : "QUALIFIER",
                arena_format(arena, "QUALIFIER_%s", word));
}

/* Returns the fields of a variable's row. */
static const char *read_qualifiers(Tokens *tokens)
{
    const char *set = "0", *storage = "NONE";
    for (;;)
        if (find_string(&storages, peek(tokens, 0)) >= 0)
            storage = take(tokens);
        else if (find_string(&qualifiers, peek(tokens, 0)) >= 0)
            set = arena_format(arena, "%s | QUALIFIER_BIT(%s)", set, take(tokens));
        else
            return arena_format(arena, ".qualifiers = %s, .storage = QUALIFIER_%s", set, storage);
}

static const char *read_storage_set(Tokens *tokens)
{
    const char *set = "0";
    while (find_string(&storages, peek(tokens, 0)) >= 0)
        set = arena_format(arena, "%s | STORAGE_BIT(%s)", set, take(tokens));
    return set;
}

static const char *read_flags(Tokens tokens, const char *prefix)
{
    const char *set = "0";
    while (!at_end(&tokens))
        set = arena_format(arena, "%s | %s_%s", set, prefix, upper_case(take(&tokens)));
    return set;
}

static const char *layout_effect(const Row *row)
{
    static const char *const effects[][2] = {{"mode", "ExecutionMode"},
                                             {"decoration", "Decoration"},
                                             {"format", "ImageFormat"},
                                             {"storage", "StorageClass"}};
    Tokens arrow = row->clauses[ARROW];
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        if (accept(&arrow, effects[i][0]))
            return arena_format(arena, ".effect = LAYOUT_EFFECT_%s, .enumerant = %u", upper_case(effects[i][0]),
                                enumerant_value(effects[i][1], take(&arrow)));
    return arena_format(arena, ".lowering = %u", lowering_hook(arrow, QUALIFIER_LOWERINGS));
}

void read_layout(const Row *row, Tokens head)
{
    const char *name = take(&head), *value = "";
    if (accept(&head, "=")) {
        const char *least = take(&head);
        expect(&head, "..");
        value = arena_format(arena, ".takes_value = true, .least = %s, .most = %s, ", least,
                             at_end(&head) ? "INT32_MAX" : take(&head));
    }
    expect_end(&head);
    Tokens of = row->clauses[OF], on = row->clauses[ON];
    const char *group = at_end(&of) ? name : take(&of), *allowed = read_storage_set(&on);
    add_string(&layouts, name);
    add_string(&layouts, group);
    add_word_row(
        name, LINK_LAYOUT,
        ".text = %u, .name = LAYOUT_%s, .group = LAYOUT_%s, .storages = %s, .sites = %s, %s%s, .availability = %u, "
        ".declares = %u, .traits = %s, .linker = %u, .rules = %u",
        text_offset(name), name, group, allowed, read_flags(on, "SITE"), value, layout_effect(row),
        row_availability(row, 0), row_declares(row), row_traits(row), clause_hook(row, LINKS, LINKERS),
        clause_hook(row, RULES, QUALIFIER_RULES));
}

static Table tolerance_rows = {"ToleranceRow", "tolerance_rows", {0}};

void read_tolerate(const Row *row, Tokens head)
{
    Tokens on = row->clauses[ON];
    const char *storage_set = read_storage_set(&on), *site_set = read_flags(on, "SITE");
    while (!at_end(&head))
        add_row(&tolerance_rows, "{%s, LAYOUT_%s, %s}", storage_set, take(&head), site_set);
}

void read_attribute(const Row *row, Tokens head)
{
    Tokens on = row->clauses[ON], arrow = row->clauses[ARROW];
    bool is_mode = accept(&arrow, "mode");
    const char *site = take(&on), *enumerant = take(&arrow);
    const char *kind = is_mode                    ? "ExecutionMode"
                       : equal(site, "loop")      ? "LoopControl"
                       : equal(site, "selection") ? "SelectionControl"
                                                  : "FunctionControl";
    add_word_row(take(&head), LINK_ATTRIBUTE,
                 ".site = ATTRIBUTE_ON_%s, .is_mode = %d, .enumerant = %u, .argument_count = %u, .availability = %u",
                 upper_case(site), is_mode, enumerant_value(kind, enumerant),
                 enumerant_parameter_count(kind, enumerant), row_availability(row, 0));
}

static int read_type_name(Tokens *tokens)
{
    int type = builtin_type_index(peek(tokens, 0));
    if (type < 0)
        fail("'%s' is not a type", peek(tokens, 0));
    take(tokens);
    return type;
}

/* A number, nothing, or the name of the constant that gives it. Returns the fields of a variable's row. */
static const char *read_array_length(Tokens *tokens)
{
    if (!accept(tokens, "["))
        return ".length = 0";
    const char *length = equal(peek(tokens, 0), "]") ? "ANY_LENGTH" : take(tokens);
    expect(tokens, "]");
    return *length == 'g' ? arena_format(arena, ".length = ANY_LENGTH, .limit = %u", text_offset(length))
                          : arena_format(arena, ".length = %s", length);
}

static const char *read_constant_value(Tokens *tokens)
{
    const char *word = take(tokens), *dot = strchr(word, '.');
    if (!dot)
        return word;
    return arena_format(arena, "%u", enumerant_value(arena_string(arena, word, (size_t)(dot - word)), dot + 1));
}

void read_constant(const Row *row, Tokens head)
{
    const char *set = read_qualifiers(&head);
    int type = read_type_name(&head);
    const char *name = take(&head);
    expect(&head, "=");
    const char *values = read_constant_value(&head);
    while (accept(&head, ","))
        values = arena_format(arena, "%s, %s", values, read_constant_value(&head));
    expect_end(&head);
    uint32_t index = add_word_row(
        name, LINK_VARIABLE,
        ".kind = BUILTIN_CONSTANT, .name = %u, %s, .type = %d, .values = {%s}, .availability = "
        "%u, .declares = %u, .traits = %s",
        text_offset(name), set, type, values, row_availability(row, 0), row_declares(row), row_traits(row));
    read_sentence(row, name, LINK_VARIABLE, index);
}

static Table block_rows = {"uint16_t", "builtin_block_rows", {0}},
             member_rows = {"uint16_t", "builtin_member_rows", {0}};

void read_variable(const Row *row, Tokens head)
{
    const char *set = read_qualifiers(&head);
    int type = read_type_name(&head);
    const char *name = take(&head), *length = read_array_length(&head);
    expect_end(&head);
    Tokens of = row->clauses[OF], arrow = row->clauses[ARROW];
    uint32_t index = add_word_row(
        name, LINK_VARIABLE,
        ".kind = %s, .name = %u, .block = %u, %s, .type = %d, %s, .builtin = %u, "
        ".availability = %u, .declares = %u, .traits = %s, .user = %u",
        at_end(&of) ? "BUILTIN_VARIABLE" : "BUILTIN_MEMBER", text_offset(name), text_offset(peek(&of, 0)), set, type,
        length, at_end(&arrow) ? INT32_MAX : enumerant_value("BuiltIn", take(&arrow)), row_availability(row, 0),
        row_declares(row), row_traits(row), clause_hook(row, RULES, VARIABLE_USERS));
    read_sentence(row, name, LINK_VARIABLE, index);
    if (!at_end(&of))
        add_row(&member_rows, "%u", index);
}

/* The members of a built-in struct hang on the struct's name, since their own are ordinary words. */
void read_field(const Row *row, Tokens head)
{
    const char *set = read_qualifiers(&head), *structure = peek(&row->clauses[OF], 0);
    int type = read_type_name(&head);
    while (!at_end(&head))
        add_word_row(structure, LINK_VARIABLE,
                     ".kind = BUILTIN_FIELD, .name = %u, .block = %u, %s, .type = %d, .availability = %u",
                     text_offset(take(&head)), text_offset(structure), set, type, row_availability(row, 0));
}

void read_block(const Row *row, Tokens head)
{
    const char *set = read_qualifiers(&head), *block = take(&head);
    const char *instance = at_end(&head) ? "" : take(&head), *length = read_array_length(&head);
    expect_end(&head);
    uint32_t index = add_word_row(*instance ? instance : block, LINK_VARIABLE,
                                  ".kind = BUILTIN_BLOCK, .name = %u, .block = %u, %s, %s, .availability = %u",
                                  text_offset(instance), text_offset(block), set, length, row_availability(row, 0));
    read_sentence(row, *instance ? instance : block, LINK_VARIABLE, index);
    add_row(&block_rows, "%u", index);
}

void print_vocabulary(Text *out, Text *header)
{
    Table group_table = {"QualifierSet", "qualifier_groups", {0}, "GROUP_COUNT"};
    for (uint32_t i = 0; i < groups.count; i++)
        add_row(&group_table, "[GROUP_%s] = %s", groups.items[i], group_members.items[i]);
    print_table(out, &group_table);
    print_table(out, &qualifier_rows);
    add_row(&tolerance_rows, "{0}");
    print_table(out, &tolerance_rows);
    add_row(&block_rows, "0");
    add_row(&member_rows, "0");
    print_table(out, &block_rows);
    print_table(out, &member_rows);
    APPEND(header, "\ntypedef enum {\n");
    for (uint32_t i = 0; i < qualifiers.count; i++)
        APPEND(header, "    QUALIFIER_%s = %u,\n", qualifiers.items[i], i);
    for (uint32_t i = 0; i < storages.count; i++)
        APPEND(header, "    QUALIFIER_%s = %u,\n", storages.items[i], MOST_OF_A_KIND + i);
    APPEND(header, "    FIRST_STORAGE = %d,\n    QUALIFIER_COUNT = %u\n} Qualifier;\n", MOST_OF_A_KIND,
           MOST_OF_A_KIND + storages.count);
    for (size_t i = 0; i < COUNT_OF(sites); i++)
        APPEND(header, "\n#define QUALIFIERS_ON_%s ((QualifierSet)0%s)\n", upper_case(sites[i].name),
               sites[i].members.count ? sites[i].members.items : "");
    APPEND(header, "\n#define QUALIFIERS_WITH_SITES ((QualifierSet)0%s)\n", with_sites.count ? with_sites.items : "");
    print_enum(header, "LayoutName", "LAYOUT", &layouts, 0);
}
