/* What index.js calls. It sets options by name, adds sources, and compiles; the answer is JSON, and the words of each
 * module. An instance of WebAssembly has one thread, so the request in progress is a global. */
#include <emscripten.h>
#include <stdlib.h>

#include "base/option_table.h"
#include "driver/allocator.h"
#include "driver/json/json.h"

typedef enum { FIELD_BOOL, FIELD_NUMBER, FIELD_TEXT } FieldKind;

#define SETTING_FIELD(field, kind, javascript, ...) {#field, javascript, FIELD_##kind, offsetof(glslcc_options, field)},
#define SWITCH_FIELD(field, step, javascript, ...) {#field, javascript, FIELD_BOOL, offsetof(glslcc_options, field)},
static const struct {
    const char *name, *javascript;
    FieldKind kind;
    size_t offset;
} fields[] = {SETTINGS(SETTING_FIELD) SWITCHES(SWITCH_FIELD)};

static const glslcc_advice advice[] = {
    {"spirv_version", "set 'target' to \"vulkan1.$V\", or 'spirv' to \"1.$S\""},
    {"opengl_spirv_version", "set 'spirv' to \"1.$S\""},
    {"opengl", "set 'target' to \"opengl\""},
    {"vulkan", "set 'target' to \"vulkan1.0\""},
    {"spirv", "choose a 'target' other than \"driver\""},
    {"relaxed_vulkan", "set 'relaxed'"},
    {"default_version", "set 'defaultVersion'"},
    {"auto_map_locations", "set 'autoMapLocations'"},
    {"auto_bind_uniforms", "set 'autoBindUniforms'"},
    {"limits", "this package has no option to raise it"},
};

static struct {
    Arena arena;
    glslcc_options options;
    VECTOR(glslcc_source) sources;
    VECTOR(const char *) paths;
    glslcc_included_file answer;
    glslcc_result result;
} request;

/* JavaScript gives up an instance after any exception, so running out of memory may simply abort. */
static void *allocate(void *user, size_t size)
{
    void *block = system_allocator.allocate(user, size);
    if (!block)
        abort();
    return block;
}

/* Frees the previous request, and all that it returned. */
EMSCRIPTEN_KEEPALIVE void start_request(void)
{
    glslcc_release(&request.result);
    arena_release(&request.arena);
    memset(&request, 0, sizeof request);
    request.arena.allocator = (Allocator){allocate, system_allocator.release};
}

EMSCRIPTEN_KEEPALIVE void *reserve(size_t size)
{
    return arena_reserve(&request.arena, size);
}

/* The options that JavaScript passes on unchanged, as in {"invertY": ["boolean", "invert_y"]}. */
EMSCRIPTEN_KEEPALIVE const char *list_options(void)
{
    static const char types[][8] = {[FIELD_BOOL] = "boolean", [FIELD_NUMBER] = "number", [FIELD_TEXT] = "string"};
    start_request();
    Json json = {.arena = &request.arena};
    open_json(&json, NULL, '{');
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (*fields[i].javascript)
            write_json_literal(&json, fields[i].javascript, "[\"%s\", \"%s\"]", types[fields[i].kind], fields[i].name);
    close_json(&json, '}');
    return json.text.items;
}

EMSCRIPTEN_KEEPALIVE void set_option(const char *name, unsigned number, const char *text)
{
    size_t i = 0;
    while (strcmp(fields[i].name, name) != 0)
        if (++i == COUNT_OF(fields))
            abort();
    void *field = (char *)&request.options + fields[i].offset;
    if (fields[i].kind == FIELD_TEXT)
        *(const char **)field = text;
    else if (fields[i].kind == FIELD_NUMBER)
        *(unsigned *)field = number;
    else
        *(bool *)field = number;
}

EMSCRIPTEN_KEEPALIVE void add_input(const char *path, const char *text, size_t length, const char *stage)
{
    PUSH(&request.arena, &request.sources, (glslcc_source){path, text, length, stage});
    PUSH(&request.arena, &request.paths, path);
}

EMSCRIPTEN_KEEPALIVE void answer_include(const char *path, const char *text, size_t length, const char *failure)
{
    request.answer = (glslcc_included_file){path, text, length, failure};
}

EM_JS(void, ask_for_include, (const char *requested, const char *includer, bool angled),
      { Module.include(requested, includer, angled); })

static glslcc_included_file find_include(void *user, const char *requested, const char *includer, bool angled)
{
    (void)user;
    request.answer = (glslcc_included_file){0};
    ask_for_include(requested, includer, angled);
    return request.answer;
}

static void write_modules(Json *json, const glslcc_result *result)
{
    open_json(json, "modules", '[');
    for (const glslcc_module *module = result->modules; module < result->modules + result->module_count; module++) {
        open_json(json, NULL, '{');
        write_json_string(json, "stage", module->stage);
        write_json_literal(json, "address", "%zu", (size_t)module->words);
        write_json_literal(json, "count", "%zu", module->word_count);
        close_json(json, '}');
    }
    close_json(json, ']');
}

EMSCRIPTEN_KEEPALIVE const char *run_request(void)
{
    request.options.include = find_include;
    request.options.advice = advice;
    request.options.advice_count = COUNT_OF(advice);
    if (!request.options.spirv_version)
        request.options.spirv_version = glslcc_usual_spirv_version(request.options.vulkan_version);
    request.result = glslcc_link(request.sources.items, request.sources.count, &request.options);
    const glslcc_result *result = &request.result;
    Json json = {.arena = &request.arena};
    open_json(&json, NULL, '{');
    write_json_literal(&json, "succeeded", result->succeeded ? "true" : "false");
    write_json_string(&json, "log", result->log);
    open_json(&json, "diagnostics", '[');
    write_diagnostics(&json, result->diagnostics, result->diagnostic_count);
    close_json(&json, ']');
    open_json(&json, "dependencies", '[');
    for (size_t i = 0; i < result->dependencies.count; i++)
        write_json_string(&json, NULL, result->dependencies.items[i]);
    close_json(&json, ']');
    write_modules(&json, result);
    if (result->preprocessed)
        write_json_string(&json, "text", result->preprocessed);
    if (result->reflection)
        write_reflection(&json, "reflection", result, request.paths.items);
    close_json(&json, '}');
    return json.text.items;
}
