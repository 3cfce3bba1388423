/* The library's reflection as the JSON that docs/reflection.md describes. What does not apply is left out. */
#include <inttypes.h>
#include <math.h>

#include "driver/command/job.h"
#include "driver/command/json.h"

#define NUMBER_FIELD(name)                                                                                             \
    {                                                                                                                  \
#name, offsetof(glslcc_variable, name)                                                                         \
    }
static const struct {
    const char *key;
    size_t offset;
} number_fields[] = {
    NUMBER_FIELD(set),           NUMBER_FIELD(binding),     NUMBER_FIELD(input_attachment_index),
    NUMBER_FIELD(location),      NUMBER_FIELD(component),   NUMBER_FIELD(index),
    NUMBER_FIELD(offset),        NUMBER_FIELD(size),        NUMBER_FIELD(array_stride),
    NUMBER_FIELD(matrix_stride), NUMBER_FIELD(constant_id),
};

static void write_numbers(Json *json, const char *key, const uint32_t *numbers, size_t count)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        json_literal(json, NULL, "%u", numbers[i]);
    json_close(json, ']');
}

/* The digits are enough to give back the same value. JSON has no infinity and no NaN. */
static void write_default(Json *json, const glslcc_variable *constant)
{
    const char *type = constant->type;
    if (strcmp(type, "bool") == 0)
        json_literal(json, "default", "%s", constant->default_integer ? "true" : "false");
    else if (type[0] == 'u')
        json_literal(json, "default", "%" PRIu64, (uint64_t)constant->default_integer);
    else if (type[0] == 'i')
        json_literal(json, "default", "%" PRId64, constant->default_integer);
    else if (isfinite(constant->default_real))
        json_literal(json, "default", "%.*g", strcmp(type, "double") == 0 ? 17 : 9, constant->default_real);
    else
        json_literal(json, "default", "null");
}

static void write_variables(Json *json, const char *key, glslcc_variables variables);

static void write_variable(Json *json, const glslcc_variable *variable)
{
    json_open(json, NULL, '{');
    json_string(json, "name", variable->name);
    json_string(json, "type", variable->type);
    if (variable->array_depth)
        write_numbers(json, "array_lengths", variable->array_lengths, variable->array_depth);
    if (variable->descriptor_type)
        json_string(json, "descriptor_type", variable->descriptor_type);
    if (variable->builtin)
        json_string(json, "builtin", variable->builtin);
    for (size_t i = 0; i < COUNT_OF(number_fields); i++) {
        int64_t number = *(const int64_t *)((const char *)variable + number_fields[i].offset);
        if (number >= 0)
            json_literal(json, number_fields[i].key, "%" PRId64, number);
    }
    if (variable->row_major)
        json_literal(json, "row_major", "true");
    if (variable->constant_id >= 0)
        write_default(json, variable);
    if (variable->members)
        write_variables(json, "members", (glslcc_variables){variable->members, variable->member_count});
    json_close(json, '}');
}

static void write_variables(Json *json, const char *key, glslcc_variables variables)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < variables.count; i++)
        write_variable(json, &variables.items[i]);
    json_close(json, ']');
}

static void write_strings(Json *json, const char *key, glslcc_strings strings)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < strings.count; i++)
        json_string(json, NULL, strings.items[i]);
    json_close(json, ']');
}

static void write_workgroup_size(Json *json, const glslcc_reflection *reflection)
{
    write_numbers(json, "workgroup_size", reflection->workgroup_size, 3);
    json_open(json, "workgroup_size_ids", '[');
    for (int axis = 0; axis < 3; axis++) {
        int64_t id = reflection->workgroup_size_ids[axis];
        if (id < 0)
            json_literal(json, NULL, "null");
        else
            json_literal(json, NULL, "%" PRId64, id);
    }
    json_close(json, ']');
}

Bytes format_reflection(Job *job)
{
    const glslcc_reflection *reflection = job->result.reflection;
    Json json = {.arena = &job->arena};
    json_open(&json, NULL, '{');
    json_string(&json, "source", input_name(job->input));
    json_string(&json, "stage", job->result.stage);
    json_string(&json, "entry_point", reflection->entry_point);
    if (reflection->workgroup_size[0])
        write_workgroup_size(&json, reflection);
    write_variables(&json, "descriptors", reflection->descriptors);
    write_variables(&json, "push_constants", reflection->push_constants);
    write_variables(&json, "inputs", reflection->inputs);
    write_variables(&json, "outputs", reflection->outputs);
    write_variables(&json, "specialization_constants", reflection->specialization_constants);
    write_strings(&json, "capabilities", reflection->capabilities);
    write_strings(&json, "extensions", reflection->extensions);
    json_close(&json, '}');
    return bytes_of(json.text);
}
