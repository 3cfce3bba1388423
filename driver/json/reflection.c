/* The library's reflection as the JSON that docs/reflection.md describes. What does not apply is left out. */
#include <inttypes.h>
#include <math.h>

#include "base/map.h"
#include "base/name.h"
#include "driver/json/json.h"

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
    NUMBER_FIELD(matrix_stride), NUMBER_FIELD(constant_id), NUMBER_FIELD(alignment),
};

static void write_numbers(Json *json, const char *key, const uint32_t *numbers, size_t count)
{
    open_json(json, key, '[');
    for (size_t i = 0; i < count; i++)
        write_json_literal(json, NULL, "%u", numbers[i]);
    close_json(json, ']');
}

static void write_ids(Json *json, const char *key, const int64_t *ids, size_t count)
{
    open_json(json, key, '[');
    for (size_t i = 0; i < count; i++) {
        if (ids[i] >= 0)
            write_json_literal(json, NULL, "%" PRId64, ids[i]);
        else
            write_json_literal(json, NULL, ids[i] == -1 ? "null" : "\"computed\"");
    }
    close_json(json, ']');
}

static void write_flag(Json *json, const char *key, int flag)
{
    if (flag >= 0)
        write_json_literal(json, key, flag ? "true" : "false");
}

/* The digits are enough to give back the same value. JSON has no infinity and no NaN. */
static void write_default(Json *json, const glslcc_variable *constant)
{
    const char *type = constant->type;
    if (strcmp(type, "bool") == 0)
        write_json_literal(json, "default", "%s", constant->default_integer ? "true" : "false");
    else if (type[0] == 'u')
        write_json_literal(json, "default", "%" PRIu64, (uint64_t)constant->default_integer);
    else if (type[0] == 'i')
        write_json_literal(json, "default", "%" PRId64, constant->default_integer);
    else if (isfinite(constant->default_real))
        write_json_literal(json, "default", "%.*g", strcmp(type, "double") == 0 ? 17 : 9, constant->default_real);
    else
        write_json_literal(json, "default", "null");
}

static void write_variables(Json *json, const char *key, glslcc_variables variables);

static void write_fields(Json *json, const glslcc_variable *variable)
{
    write_json_string(json, "name", variable->name);
    write_json_string(json, "type", variable->type);
    if (variable->array_depth)
        write_numbers(json, "array_lengths", variable->array_lengths, variable->array_depth);
    if (variable->array_length_ids)
        write_ids(json, "array_length_ids", variable->array_length_ids, variable->array_depth);
    if (variable->image_format)
        write_json_string(json, "image_format", variable->image_format);
    if (variable->descriptor_type)
        write_json_string(json, "descriptor_type", variable->descriptor_type);
    if (variable->builtin)
        write_json_string(json, "builtin", variable->builtin);
    for (size_t i = 0; i < COUNT_OF(number_fields); i++) {
        int64_t number = *(const int64_t *)((const char *)variable + number_fields[i].offset);
        if (number >= 0)
            write_json_literal(json, number_fields[i].key, "%" PRId64, number);
    }
    if (variable->row_major)
        write_json_literal(json, "row_major", "true");
    write_flag(json, "readable", variable->readable);
    write_flag(json, "writable", variable->writable);
    write_flag(json, "used", variable->used);
    if (variable->constant_id >= 0)
        write_default(json, variable);
    if (variable->members)
        write_variables(json, "members", (glslcc_variables){variable->members, variable->member_count});
}

static void write_variables(Json *json, const char *key, glslcc_variables variables)
{
    open_json(json, key, '[');
    for (size_t i = 0; i < variables.count; i++) {
        open_json(json, NULL, '{');
        write_fields(json, &variables.items[i]);
        close_json(json, '}');
    }
    close_json(json, ']');
}

static void write_strings(Json *json, const char *key, glslcc_strings strings)
{
    open_json(json, key, '[');
    for (size_t i = 0; i < strings.count; i++)
        write_json_string(json, NULL, strings.items[i]);
    close_json(json, ']');
}

static void write_stage(Json *json, const char *key, const glslcc_module *module, const char *const *paths)
{
    const glslcc_reflection *reflection = module->reflection;
    open_json(json, key, '{');
    write_json_string(json, "source", paths[module->first_source]);
    write_json_string(json, "stage", module->stage);
    if (reflection->entry_point)
        write_json_string(json, "entry_point", reflection->entry_point);
    if (reflection->workgroup_size[0]) {
        write_numbers(json, "workgroup_size", reflection->workgroup_size, 3);
        write_ids(json, "workgroup_size_ids", reflection->workgroup_size_ids, 3);
    }
    write_variables(json, "descriptors", reflection->descriptors);
    write_variables(json, "push_constants", reflection->push_constants);
    write_variables(json, "inputs", reflection->inputs);
    write_variables(json, "outputs", reflection->outputs);
    write_variables(json, "specialization_constants", reflection->specialization_constants);
    write_variables(json, "buffer_references", reflection->buffer_references);
    write_strings(json, "capabilities", reflection->capabilities);
    write_strings(json, "extensions", reflection->extensions);
    close_json(json, '}');
}

/* A resource of the pipeline, which several stages may declare. */
typedef struct {
    glslcc_variable variable;
    VECTOR(const char *) stages, users;
} Resource;

typedef struct {
    VECTOR(Resource *) list;
    NameTable names;
    Map by_place;
} Resources;

static void add_resource(Arena *arena, Resources *resources, const glslcc_variable *variable, const char *stage)
{
    const char *name =
        variable->members && variable->offset < 0 && variable->size >= 0 ? variable->type : variable->name;
    MapKey key = {intern_name(arena, &resources->names, name, strlen(name))->id,
                  (uint64_t)variable->set << 32 ^ (uint64_t)variable->binding};
    Resource *resource = map_find(&resources->by_place, key);
    if (!resource) {
        resource = arena_copy(arena, &(Resource){*variable}, sizeof(Resource));
        map_store(arena, &resources->by_place, key, resource);
        PUSH(arena, &resources->list, resource);
    }
    resource->variable.used |= variable->used;
    PUSH(arena, &resource->stages, stage);
    if (variable->used)
        PUSH(arena, &resource->users, stage);
}

static void write_resources(Json *json, const char *key, const glslcc_result *result, bool of_push_constants)
{
    Resources resources = {0};
    for (const glslcc_module *module = result->modules; module < result->modules + result->module_count; module++) {
        glslcc_variables variables =
            of_push_constants ? module->reflection->push_constants : module->reflection->descriptors;
        for (size_t i = 0; i < variables.count; i++)
            add_resource(json->arena, &resources, &variables.items[i], module->stage);
    }
    open_json(json, key, '[');
    FOR_EACH(entry, &resources.list) {
        open_json(json, NULL, '{');
        write_fields(json, &(*entry)->variable);
        write_strings(json, "stages", (glslcc_strings){(*entry)->stages.items, (*entry)->stages.count});
        write_strings(json, "used_by", (glslcc_strings){(*entry)->users.items, (*entry)->users.count});
        close_json(json, '}');
    }
    close_json(json, ']');
}

void write_reflection(Json *json, const char *key, const glslcc_result *result, const char *const *paths)
{
    if (result->module_count == 1) {
        write_stage(json, key, result->modules, paths);
        return;
    }
    open_json(json, key, '{');
    write_resources(json, "descriptors", result, false);
    write_resources(json, "push_constants", result, true);
    open_json(json, "stages", '[');
    for (size_t i = 0; i < result->module_count; i++)
        write_stage(json, NULL, &result->modules[i], paths);
    close_json(json, ']');
    close_json(json, '}');
}
