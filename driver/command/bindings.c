/* The handlers of the flags that choose bindings, sets and locations, and the blocks of the relaxed rules. */
#include <ctype.h>

#include "driver/command/arguments.h"

static bool is_number(const char *word)
{
    return word && *word && !word[strspn(word, "0123456789")];
}

static uint32_t parse_number(Arguments *arguments, const char *value)
{
    return (uint32_t)parse_integer(arguments, value, 0, INT32_MAX);
}

/* For a flag whose first value may be a stage. Moves `value` past it. */
static const char *take_stage(Arguments *arguments, const char **value)
{
    if (!isalpha((unsigned char)**value))
        return NULL;
    const char *stage = parse_stage(arguments, *value);
    *value = take_value(arguments);
    return stage;
}

/* One base for all sets, or pairs of a base and a set. */
void add_binding_base(Arguments *arguments, const char *value)
{
    glslcc_binding_base base = {take_stage(arguments, &value), (glslcc_binding_kind)arguments->flag->detail};
    base.is_for_one_set = is_number(*arguments->next);
    for (; value; value = base.is_for_one_set && is_number(*arguments->next) ? take_value(arguments) : NULL) {
        base.base = parse_number(arguments, value);
        base.set = base.is_for_one_set ? parse_number(arguments, take_value(arguments)) : 0;
        PUSH(arguments->arena, &arguments->binding_bases, base);
    }
}

/* The longer form gives a set and a binding to each of HLSL's registers. */
void add_default_set(Arguments *arguments, const char *value)
{
    const char *stage = take_stage(arguments, &value);
    if (is_number(value)) {
        PUSH(arguments->arena, &arguments->default_sets, (glslcc_default_set){stage, parse_number(arguments, value)});
        return;
    }
    fail(arguments->command,
         "'%s' with the names of registers is for HLSL: in GLSL write 'layout(set = N, binding = N)'",
         arguments->argument);
}

void add_uniform_location(Arguments *arguments, const char *value)
{
    size_t length = strcspn(value, ":");
    if (!value[length] || !is_identifier(value, length))
        fail(arguments->command, "invalid value in '%s': write '-uNAME:LOCATION'", arguments->argument);
    PUSH(arguments->arena, &arguments->uniform_locations,
         (glslcc_uniform_location){arena_string(arguments->arena, value, length),
                                   parse_number(arguments, value + length + 1)});
}

void set_first_uniform_location(Arguments *arguments, const char *value)
{
    arguments->command->options.first_uniform_location = parse_number(arguments, value);
}

static glslcc_implicit_block take_block(Arguments *arguments, const char *name)
{
    if (!is_identifier(name, strlen(name)))
        fail(arguments->command, "invalid value '%s' in '%s': use the name of a block", name, arguments->argument);
    return (glslcc_implicit_block){name, true, false, parse_number(arguments, take_value(arguments))};
}

void set_uniform_block(Arguments *arguments, const char *value)
{
    glslcc_implicit_block *block = &arguments->command->options.uniform_block;
    *block = take_block(arguments, value);
    block->has_binding = true;
    block->binding = parse_number(arguments, take_value(arguments));
}

void set_counter_block(Arguments *arguments, const char *value)
{
    arguments->command->options.counter_block = take_block(arguments, value);
}

void add_backing(Arguments *arguments, const char *value)
{
    unsigned backing = parse_choice(arguments, take_value(arguments), "uniform buffer push_constant");
    PUSH(arguments->arena, &arguments->backings, (glslcc_block_backing){value, (glslcc_backing)backing});
}
