/* 'extension' and 'feature' rows, and the 'needs' and 'declares' clauses of every row. */
#include <stdlib.h>

#include "base/options.h"
#include "tools/generate/definitions.h"
#include "tools/generate/spirv.h"

typedef struct {
    uint32_t desktop_version, es_version, stages, spirv_version, clients, language_modes, desktop_until, es_until;
    Strings extensions;
} Alternatives;

typedef VECTOR(Alternatives) Conjunction;

typedef struct {
    const char *name;
    const Row *row;
    Tokens tokens;
} Named;

static VECTOR(Named) extensions, features;
static Strings extension_names; /* without 'GL_' */
static Table conditions = {"Condition", "conditions", {0}}, lists = {"uint16_t", "extension_lists", {0}};
static Table extension_rows = {"ExtensionRow", "extension_rows", {0}};
static Table linked = {"uint16_t", "linked_extensions", {0}};
static Table declared_rows = {"DeclaredRow", "declared_rows", {0}};

void collect_extension(const Row *row, Tokens head)
{
    PUSH(arena, &extensions, (Named){take(&head), row, head});
    expect_end(&head);
}

void collect_feature(const Row *row, Tokens head)
{
    const char *name = take(&head);
    expect(&head, ":");
    PUSH(arena, &features, (Named){name, row, head});
}

static void read_conjunction(Tokens tokens, Conjunction *conjunction);

static void lower_to(uint32_t *version, uint32_t other)
{
    if (other && (!*version || other < *version))
        *version = other;
}

static void merge(Alternatives *into, const Alternatives *other)
{
    lower_to(&into->desktop_version, other->desktop_version);
    lower_to(&into->es_version, other->es_version);
    lower_to(&into->spirv_version, other->spirv_version);
    into->desktop_until = other->desktop_until > into->desktop_until ? other->desktop_until : into->desktop_until;
    into->es_until = other->es_until > into->es_until ? other->es_until : into->es_until;
    into->stages |= other->stages;
    into->clients |= other->clients;
    into->language_modes |= other->language_modes;
    FOR_EACH(extension, &other->extensions)
        add_string(&into->extensions, *extension);
}

/* Every further row of a feature adds alternatives to its first condition. Empty if there is no such feature. */
static Conjunction feature_conjunction(const char *name)
{
    Conjunction result = {0};
    FOR_EACH(feature, &features) {
        if (!equal(feature->name, name))
            continue;
        Conjunction more = {0};
        read_conjunction(feature->tokens, &more);
        if (!result.count)
            result = more;
        else if (more.count == 1 && result.count == 1)
            merge(result.items, more.items);
        else
            fail("feature '%s' has several rows, so none may have a comma", name);
    }
    return result;
}

uint32_t stage_named_by(const char *word)
{
#define STAGE_WORD(constant, word, suffix, description) [STAGE_##constant] = #word,
    static const char *const words[STAGE_COUNT] = {"", STAGES(STAGE_WORD)};
    for (uint32_t stage = 1; stage < STAGE_COUNT; stage++)
        if (equal(word, words[stage]))
            return stage;
    return 0;
}

static uint32_t language_mode_named_by(const char *word)
{
#define LANGUAGE_MODE_WORD(constant, word) #word,
    static const char *const words[] = {LANGUAGE_MODES(LANGUAGE_MODE_WORD)};
    for (uint32_t i = 0; i < COUNT_OF(words); i++)
        if (equal(word, words[i]))
            return 1u << i;
    return 0;
}

static Alternatives read_alternative(const char *word)
{
    Alternatives one = {.stages = stage_named_by(word) ? 1u << stage_named_by(word) : 0};
    char *suffix;
    bool is_until = strncmp(word, "until", strlen("until")) == 0;
    uint32_t number = (uint32_t)strtoul(word + (is_until ? strlen("until") : 0), &suffix, 10);
    if (is_until)
        *(equal(suffix, "es") ? &one.es_until : &one.desktop_until) = number;
    else if (equal(suffix, "es"))
        one.es_version = number ? number : 100;
    else if (equal(word, "desktop") || !*suffix)
        one.desktop_version = number ? number : 110;
    else if (strncmp(word, "spirv1.", strlen("spirv1.")) == 0)
        one.spirv_version = 10 + (uint32_t)(word[strlen("spirv1.")] - '0');
    else if (language_mode_named_by(word))
        one.language_modes = language_mode_named_by(word);
    else if (equal(word, "vulkan") || equal(word, "opengl"))
        one.clients = 1u << (equal(word, "vulkan") ? CLIENT_VULKAN : CLIENT_OPENGL);
    else if (find_string(&extension_names, word) >= 0)
        add_string(&one.extensions, word);
    else if (!one.stages) {
        Conjunction feature = feature_conjunction(word);
        if (feature.count != 1)
            fail("'%s' is no version, stage, extension or feature of one condition", word);
        one = feature.items[0];
    }
    return one;
}

static void read_conjunction(Tokens tokens, Conjunction *conjunction)
{
    while (!at_end(&tokens)) {
        Conjunction feature = equal(peek(&tokens, 1), "|") ? (Conjunction){0} : feature_conjunction(peek(&tokens, 0));
        if (feature.count) {
            take(&tokens);
            FOR_EACH(condition, &feature)
                PUSH(arena, conjunction, *condition);
        } else {
            Alternatives all = {0};
            do {
                Alternatives one = read_alternative(take(&tokens));
                merge(&all, &one);
            } while (accept(&tokens, "|"));
            PUSH(arena, conjunction, all);
        }
        if (!at_end(&tokens))
            expect(&tokens, ",");
    }
}

static uint32_t add_extension_list(const Strings *names)
{
    uint32_t first = lists.rows.count;
    FOR_EACH(name, names) {
        if (find_string(&extension_names, *name) < 0)
            fail("unknown extension '%s'", *name);
        add_row(&lists, "EXTENSION_%s", *name);
    }
    add_row(&lists, "0");
    return share_rows(&lists, first);
}

static uint32_t chain(const Conjunction *conjunction, uint32_t also)
{
    for (uint32_t i = conjunction->count; i-- > 0;) {
        const Alternatives *any = &conjunction->items[i];
        uint32_t row = add_row(&conditions, "{%u, %u, %u, %u, %u, %u, %u, %u, %u, %u}", any->desktop_version,
                               any->es_version, any->desktop_until, any->es_until, add_extension_list(&any->extensions),
                               any->stages, any->spirv_version, any->clients, any->language_modes, also);
        also = share_rows(&conditions, row);
    }
    return also;
}

static Conjunction row_conjunction(const Row *row)
{
    Conjunction conjunction = {0};
    if (row->section)
        read_conjunction(row->section->clauses[NEEDS], &conjunction);
    read_conjunction(row->clauses[NEEDS], &conjunction);
    return conjunction;
}

uint32_t row_availability(const Row *row, uint32_t also)
{
    Conjunction conjunction = row_conjunction(row);
    return chain(&conjunction, also);
}

bool is_native_row(const Row *row)
{
    Conjunction conjunction = row_conjunction(row);
    FOR_EACH(condition, &conjunction) {
        bool is_native = condition->language_modes == LANGUAGE_MODE_NATIVE;
        FOR_EACH(extension, &extensions)
            if (condition->extensions.count == 1 &&
                equal(extension->name + strlen("GL_"), condition->extensions.items[0]) && extension->row != row)
                is_native |= is_native_row(extension->row);
        if (is_native)
            return true;
    }
    return false;
}

bool is_standard_row(const Row *row)
{
    Conjunction conjunction = row_conjunction(row);
    FOR_EACH(any, &conjunction) {
        bool is_met = any->desktop_version || any->es_version || any->desktop_until || any->es_until || any->stages ||
                      any->spirv_version || any->clients || (any->language_modes & ~(uint32_t)LANGUAGE_MODE_LENIENT);
        FOR_EACH(extension, &any->extensions)
            is_met |= strncmp(*extension, "KHR_", strlen("KHR_")) == 0;
        if (!is_met)
            return false;
    }
    return true;
}

uint32_t row_spirv_version(const Row *row)
{
    Conjunction conjunction = row_conjunction(row);
    uint32_t version = 10;
    FOR_EACH(condition, &conjunction)
        version = condition->spirv_version > version ? condition->spirv_version : version;
    return version;
}

static void add_declared(Tokens tokens)
{
    while (!at_end(&tokens)) {
        const char *name = take(&tokens);
        if (strncmp(name, "SPV_", strlen("SPV_")) == 0)
            add_row(&declared_rows, "{DECLARED_EXTENSION, %u}", spirv_extension_index(name));
        else if (equal(name, "mode"))
            add_row(&declared_rows, "{DECLARED_MODE, %u}", enumerant_value("ExecutionMode", take(&tokens)));
        else
            add_row(&declared_rows, "{DECLARED_CAPABILITY, %u}", enumerant_value("Capability", name));
    }
}

uint32_t row_declares(const Row *row)
{
    uint32_t first = declared_rows.rows.count;
    if (row->section)
        add_declared(row->section->clauses[DECLARES]);
    add_declared(row->clauses[DECLARES]);
    add_row(&declared_rows, "{0}");
    return share_rows(&declared_rows, first);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const Named *)a)->name, ((const Named *)b)->name);
}

/* 'versions 310es' is 'needs es, 310es | spirv': as in glslc, a module may have the extension in any version of its
 * profiles. */
static void read_versions(Tokens tokens, Conjunction *conjunction)
{
    Conjunction written = {0};
    read_conjunction(tokens, &written);
    FOR_EACH(versions, &written) {
        Alternatives profiles = {.desktop_version = versions->desktop_version || versions->desktop_until ? 110 : 0,
                                 .es_version = versions->es_version || versions->es_until ? 100 : 0};
        versions->language_modes |= LANGUAGE_MODE_SPIRV;
        PUSH(arena, conjunction, profiles);
        PUSH(arena, conjunction, *versions);
    }
}

static void add_extension_row(const Named *extension)
{
    current_place = extension->row->place;
    Strings implied = {0};
    for (Tokens tokens = extension->row->clauses[IMPLIES]; !at_end(&tokens);)
        add_string(&implied, take(&tokens));
    Conjunction conjunction = {0};
    read_versions(extension->row->clauses[VERSIONS], &conjunction);
    read_conjunction(extension->row->clauses[NEEDS], &conjunction);
    if (!at_end(&extension->row->clauses[LINKS]))
        add_row(&linked, "EXTENSION_%s", extension->name + strlen("GL_"));
    link_extension(extension->name, add_row(&extension_rows, "{%u, %u, %u, %u}", text_offset(extension->name),
                                            add_extension_list(&implied), chain(&conjunction, 0),
                                            clause_hook(extension->row, LINKS, LINKERS)));
}

void finish_extensions(Text *header)
{
    add_row(&conditions, "{0}");
    add_row(&lists, "0");
    add_row(&extension_rows, "{0}");
    add_row(&declared_rows, "{0}");
    qsort(extensions.items, extensions.count, sizeof(Named), compare_names);
    FOR_EACH(extension, &extensions) {
        current_place = extension->row->place;
        if (strncmp(extension->name, "GL_", 3) != 0 || find_string(&extension_names, extension->name + 3) >= 0)
            fail("'%s' is declared twice, or does not begin with 'GL_'", extension->name);
        add_string(&extension_names, extension->name + 3);
    }
    print_enum(header, "Extension", "EXTENSION", &extension_names, 1);

    Strings printed = {0};
    APPEND(header, "\nenum {\n");
    FOR_EACH(feature, &features) {
        current_place = feature->row->place;
        if (find_string(&printed, feature->name) >= 0)
            continue;
        add_string(&printed, feature->name);
        Conjunction conjunction = feature_conjunction(feature->name);
        APPEND(header, "    FEATURE_%s = %u,\n", feature->name, chain(&conjunction, 0));
    }
    APPEND(header, "};\n");
    FOR_EACH(extension, &extensions)
        add_extension_row(extension);
}

void print_conditions(Text *out)
{
    print_table(out, &conditions);
    print_table(out, &lists);
    add_row(&linked, "0");
    print_table(out, &linked);
    print_table(out, &extension_rows);
    print_table(out, &declared_rows);
}
