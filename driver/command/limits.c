/* Resource limits. Both peers name a limit after its built-in constant, without the "gl_", so the definition files say
 * which limits exist and what they are by default. A limit may also be one of the switches of ESSL 1.00's appendix A.
 */
#include "driver/command/arguments.h"
#include "sema/analyzer/limit.h"
#include "sema/program/type.h"

#define PREFIX "gl_"
#define SPACES " \t\r\n"

typedef VECTOR(glslcc_limit) Limits;

/* The peers' limit files also hold these, which SPIR-V leaves to the device. */
static const char *const inert_prefixes[] = {"MaxMesh", "MaxTask"};

#define GLSLANG_DEFAULT(name, cpp_field, c_field, value) {PREFIX #name, value},

/* The definition files have glslc's defaults, and some of glslang's differ. */
void use_glslang_limits(Arguments *arguments)
{
    static const glslcc_limit defaults[] = {GLSLCC_LIMIT_ROWS(GLSLANG_DEFAULT)};
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        PUSH(arguments->arena, &arguments->limits, defaults[i]);
}

static glslcc_limit *find_limit(const Limits *limits, const char *name)
{
    FOR_EACH(limit, limits)
        if (strcmp(limit->name, name) == 0)
            return limit;
    return NULL;
}

static Limits default_limits(Arena *arena)
{
    Limits limits = {0};
    for (const VariableRow *row = variable_rows + 1; row < variable_rows + variable_row_count; row++) {
        const char *constant = definition_text + row->name;
        if (row->kind != BUILTIN_CONSTANT || (!strstr(constant, PREFIX "Max") && !strstr(constant, PREFIX "Min")))
            continue;
        uint32_t components = builtin_types[row->type].rows;
        for (uint32_t i = 0; i < components; i++) {
            const char *name = limit_name(arena, row, i);
            if (!find_limit(&limits, name))
                PUSH(arena, &limits, (glslcc_limit){name, row->values[i]});
        }
    }
    for (Ability ability = 0; ability < ABILITY_COUNT; ability++)
        PUSH(arena, &limits, (glslcc_limit){ability_name(ability), 1});
    return limits;
}

static bool is_inert(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(inert_prefixes); i++)
        if (strncmp(name, inert_prefixes[i], strlen(inert_prefixes[i])) == 0)
            return true;
    return false;
}

void add_limits(Arguments *arguments, const char *value)
{
    Arena *arena = arguments->arena;
    Limits known = default_limits(arena);
    for (char *word = strtok(arena_string(arena, value, strlen(value)), SPACES); word; word = strtok(NULL, SPACES)) {
        const char *name = ability_named(word) == ABILITY_COUNT ? arena_format(arena, PREFIX "%s", word) : word;
        const char *number = strtok(NULL, SPACES);
        if (!find_limit(&known, name) && !is_inert(word))
            fail(arguments->command, "unknown limit '%s'", word);
        if (!number)
            fail(arguments->command, "the limit '%s' needs a value", word);
        PUSH(arena, &arguments->limits,
             (glslcc_limit){name, (int32_t)parse_integer(arguments, number, INT32_MIN, INT32_MAX)});
    }
}

void add_limit_file(Arguments *arguments, const char *value)
{
    add_limits(arguments, read_settings_file(arguments->command, value).text.items);
}

void print_limits(Arguments *arguments, const char *value)
{
    (void)value;
    Limits limits = default_limits(arguments->arena);
    FOR_EACH(setting, &arguments->limits) {
        glslcc_limit *limit = find_limit(&limits, setting->name);
        if (limit)
            limit->value = setting->value;
    }
    Text text = {0};
    FOR_EACH(limit, &limits) {
        size_t prefix = ability_named(limit->name) == ABILITY_COUNT ? strlen(PREFIX) : 0;
        text_format(arguments->arena, &text, "%s %d\n", limit->name + prefix, limit->value);
    }
    print_and_exit(arguments->command, text.items);
}
