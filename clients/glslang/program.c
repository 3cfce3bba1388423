/* A program's link, reflection and modules. */
#include <stdio.h>
#include <string.h>

#include "base/option_table.h"
#include "clients/glslang/objects.h"

GLSLCC_API glslang_program_t *glslang_own_program_create(void)
{
    return calloc(1, sizeof(glslang_program_t));
}

GLSLCC_API void glslang_own_program_delete(glslang_program_t *program)
{
    if (!program)
        return;
    for (size_t i = 0; i < program->shader_count; i++)
        glslang_own_shader_delete(program->shaders[i]);
    glslcc_release(&program->link.pipeline);
    glslcc_release(&program->query);
    pool_release(&program->pool);
    free(program);
}

GLSLCC_API void glslang_own_program_add_shader(glslang_program_t *program, glslang_shader_t *shader)
{
    program->shaders = pool_append(&program->pool, program->shaders, &program->shader_count, &shader, sizeof shader);
    shader->references += !program->pool.is_exhausted;
}

static glslang_shader_t *first_shader(const glslang_program_t *program, glslang_stage_t stage)
{
    for (size_t i = 0; i < program->shader_count; i++)
        if (program->shaders[i]->stage == stage)
            return program->shaders[i];
    return NULL;
}

/* Linking */

/* glslang has options for each shader, and the library links with one set. Automatic numbering holds for the whole
 * program if any shader asks for it. The rest comes from the `leader`, which is the shader whose module is wanted. */
static glslcc_options options_led_by(const glslang_program_t *program, const glslang_shader_t *leader)
{
    glslcc_options options = current_options(leader);
    apply_messages(&options, program->messages);
    for (size_t i = 0; i < program->shader_count; i++) {
        const glslang_shader_t *shader = program->shaders[i];
        options.auto_bind_uniforms |= shader->settled.auto_bind_uniforms || shader->options.auto_bind_uniforms;
        options.auto_map_locations |= shader->settled.auto_map_locations || shader->options.auto_map_locations;
    }
    return options;
}

#define APPEND_ALL(array, count)                                                                                       \
    for (size_t i = 0; i < other->count; i++)                                                                          \
    options->array = pool_append(pool, options->array, &options->count, &other->array[i], sizeof *other->array)

static void add_numbers(Pool *pool, glslcc_options *options, const glslcc_options *other)
{
    APPEND_ALL(binding_bases, binding_base_count);
    APPEND_ALL(default_sets, default_set_count);
    APPEND_ALL(uniform_locations, uniform_location_count);
}

/* Grows whenever a shader is added or parsed, or one of its lists gains an entry. */
static size_t revision_of(const glslang_program_t *program)
{
    size_t revision = 0;
    for (size_t i = 0; i < program->shader_count; i++) {
        const glslcc_options *options = &program->shaders[i]->options;
        revision += program->shaders[i]->parse_count + options->binding_base_count + options->default_set_count +
                    options->uniform_location_count;
    }
    return revision;
}

static bool is_same_block(const glslcc_implicit_block *a, const glslcc_implicit_block *b)
{
    return (a->name && b->name ? strcmp(a->name, b->name) == 0 : a->name == b->name) && a->has_set == b->has_set &&
           a->set == b->set && a->has_binding == b->has_binding && a->binding == b->binding;
}

#define SAME_IF_LINKED(field, step, ...) &&(!IS_OF_LINKING_##step || a->field == b->field)
enum { IS_OF_LINKING_ANALYZE, IS_OF_LINKING_LINK, IS_OF_LINKING_GENERATE = 0 };

static bool link_alike(const glslcc_options *a, const glslcc_options *b)
{
    return a->first_uniform_location == b->first_uniform_location &&
           is_same_block(&a->uniform_block, &b->uniform_block) &&
           is_same_block(&a->counter_block, &b->counter_block) SWITCHES(SAME_IF_LINKED);
}

/* Links, unless the latest link would be the same. Returns NULL if memory has run out. */
static const glslcc_result *pipeline_for(glslang_program_t *program, glslcc_options options)
{
    Link *link = program->shader_count == 1 ? &program->shaders[0]->alone : &program->link;
    for (size_t i = 0; i < program->shader_count; i++)
        program->pool.is_exhausted |= program->shaders[i]->pool.is_exhausted;
    if (program->pool.is_exhausted)
        return NULL;
    if (link->pipeline.succeeded && link->revision == revision_of(program) && link_alike(&link->options, &options))
        return &link->pipeline;
    glslcc_result *units = pool_copy(&program->pool, NULL, program->shader_count * sizeof *units);
    options.binding_base_count = options.default_set_count = options.uniform_location_count = 0;
    for (size_t i = 0; units && i < program->shader_count; i++) {
        units[i] = program->shaders[i]->unit;
        add_numbers(&program->pool, &options, &program->shaders[i]->options);
    }
    if (program->pool.is_exhausted)
        return NULL;
    glslcc_release(&link->pipeline);
    *link = (Link){glslcc_link_units(units, program->shader_count, &options), options, revision_of(program)};
    return &link->pipeline;
}

static bool is_parsed(const glslang_program_t *program, const char **log)
{
    for (size_t i = 0; i < program->shader_count; i++)
        if (!program->shaders[i]->unit.succeeded) {
            *log = "ERROR: a shader has not been parsed, or its parse failed\n";
            return false;
        }
    return true;
}

/* The warnings of a shader that is alone are already in its own log. */
static const glslcc_result *link(glslang_program_t *program)
{
    if (!program->shader_count || !is_parsed(program, &program->log))
        return NULL;
    const glslcc_result *result = pipeline_for(program, options_led_by(program, program->shaders[0]));
    if (result && (!result->succeeded || program->shader_count > 1))
        program->log = pool_string(&program->pool, result->log);
    return result && result->succeeded ? result : NULL;
}

GLSLCC_API int glslang_own_program_link(glslang_program_t *program, int messages)
{
    program->messages = messages;
    program->is_linked = !program->shader_count || link(program);
    return program->is_linked;
}

/* The link has mapped already, but the shaders may have got new settings since. */
GLSLCC_API int glslang_own_program_map_io(glslang_program_t *program)
{
    return program->is_linked && (!program->shader_count || link(program));
}

int glslang_program_map_io_with_resolver_and_mapper(glslang_program_t *program, glslang_resolver_t *resolver,
                                                    glslang_mapper_t *mapper)
{
    (void)resolver, (void)mapper;
    return glslang_own_program_map_io(program);
}

static glslcc_result query(glslang_program_t *program, unsigned flags)
{
    const glslcc_result *pipeline = program->is_linked ? link(program) : NULL;
    if (!pipeline)
        return (glslcc_result){0};
    glslcc_options options = {.query = GLSLCC_QUERY | flags, .log_style = GLSLCC_LOG_GLSLANG};
    const glslang_shader_t *first = program->shaders[0];
    if (first->settled.without_spirv && !first->options.auto_bind_uniforms)
        options.query |= GLSLCC_QUERY_WRITTEN_BINDINGS;
    glslcc_result result = glslcc_query_pipeline(pipeline, &options);
    if (!result.succeeded) {
        program->log = pool_string(&program->pool, result.log);
        glslcc_release(&result);
    }
    return result;
}

/* The library's flag for each bit of EShReflectionOptions. */
static const unsigned reflection_flags[] = {
    GLSLCC_QUERY_STRICT_ARRAY_SUFFIX, GLSLCC_QUERY_BASIC_ARRAY_SUFFIX,    GLSLCC_QUERY_INTERMEDIATE_IO,
    GLSLCC_QUERY_SEPARATE_BUFFERS,    GLSLCC_QUERY_ALL_BLOCK_VARIABLES,   GLSLCC_QUERY_UNWRAP_IO_BLOCKS,
    GLSLCC_QUERY_ALL_IO_VARIABLES,    GLSLCC_QUERY_SHARED_STD140_BUFFERS, GLSLCC_QUERY_SHARED_STD140_UNIFORMS,
};
enum { REFLECTION_FLAG_COUNT = sizeof reflection_flags / sizeof *reflection_flags };

const glslcc_query *glslang_program_query(glslang_program_t *program, unsigned options)
{
    if (options >> REFLECTION_FLAG_COUNT) {
        program->log = "ERROR: unknown option of reflection\n";
        return NULL;
    }
    unsigned flags = 0;
    for (unsigned bit = 0; bit < REFLECTION_FLAG_COUNT; bit++)
        if (options >> bit & 1)
            flags |= reflection_flags[bit];
    glslcc_result result = query(program, flags | GLSLCC_QUERY_DECLARATIONS | GLSLCC_QUERY_WITHOUT_TEXT);
    if (!result.succeeded)
        return NULL;
    glslcc_release(&program->query);
    program->query = result;
    program->query_flags = flags;
    return result.query;
}

void glslang_program_print_query(glslang_program_t *program)
{
    glslcc_result result = program->query.succeeded ? query(program, program->query_flags) : (glslcc_result){0};
    if (result.succeeded)
        fputs(result.query_text, stdout);
    glslcc_release(&result);
}

GLSLCC_API const char *glslang_own_program_get_info_log(glslang_program_t *program)
{
    return readable_log(&program->pool, program->log);
}

GLSLCC_API const char *glslang_own_program_get_info_debug_log(glslang_program_t *program)
{
    (void)program;
    return "";
}

/* Modules */

/* Debug information always has the text that was compiled. */
void glslang_program_add_source_text(glslang_program_t *program, glslang_stage_t stage, const char *text, size_t length)
{
    (void)program, (void)stage, (void)text, (void)length;
}

void glslang_program_set_source_file(glslang_program_t *program, glslang_stage_t stage, const char *path)
{
    glslang_shader_t *shader = first_shader(program, stage);
    if (shader)
        glslang_shader_set_source_file(shader, path);
}

static void apply_module_options(glslcc_options *options, const glslang_spv_options_t *wanted)
{
    options->export_functions |= wanted->compile_only;
    options->strip_names = wanted->strip_debug_info;
    if (!wanted->strip_debug_info && wanted->generate_debug_info)
        options->debug_info = GLSLCC_DEBUG_LINES;
    if (!wanted->strip_debug_info &&
        (wanted->emit_nonsemantic_shader_debug_info || wanted->emit_nonsemantic_shader_debug_source))
        options->debug_info = GLSLCC_DEBUG_FULL;
    if (!wanted->disable_optimizer && wanted->optimize_performance)
        options->optimization = GLSLCC_OPTIMIZE_SPEED;
    if (!wanted->disable_optimizer && wanted->optimize_size)
        options->optimization = GLSLCC_OPTIMIZE_SIZE;
}

/* As in glslang, the caller gets the module even if the validator rejects it. */
static void take_tool_output(glslang_program_t *program, ToolOutput output)
{
    program->pool.is_exhausted |= !output.bytes;
    if (output.succeeded)
        fputs(output.bytes, stdout);
    else
        program->module_log = pool_string(&program->pool, output.bytes);
    free(output.bytes);
}

static void generate(glslang_program_t *program, const glslcc_result *pipeline, glslang_stage_t stage,
                     const glslcc_options *options)
{
    glslcc_result result = glslcc_generate(pipeline, stage_name(stage), options);
    if (result.succeeded)
        program->words = pool_copy(&program->pool, result.words, result.word_count * sizeof *result.words);
    else
        program->module_log = pool_string(&program->pool, result.log);
    program->word_count = program->words ? result.word_count : 0;
    glslcc_release(&result);
}

static bool prepare_for_modules(glslang_program_t *program)
{
    for (size_t i = 0; i < program->shader_count; i++) {
        glslang_shader_t *shader = program->shaders[i];
        if (shader->settled.without_spirv)
            retarget_to_spirv(shader);
        if (!shader->unit.succeeded) {
            program->module_log = pool_string(&program->pool, shader->unit.log);
            return false;
        }
    }
    return true;
}

GLSLCC_API void glslang_own_program_SPIRV_generate_with_options(glslang_program_t *program, glslang_stage_t stage,
                                                                glslang_spv_options_t *wanted)
{
    const glslang_shader_t *leader = first_shader(program, stage);
    program->words = NULL;
    program->word_count = 0;
    program->module_log = leader ? NULL : "ERROR: the program has no shader of that stage\n";
    if (!leader || !is_parsed(program, &program->module_log))
        return;
    if (!prepare_for_modules(program))
        return;
    glslcc_options options = options_led_by(program, leader);
    if (wanted)
        apply_module_options(&options, wanted);
    options.debug_path = leader->path; /* it may have been set after the parse */
    const glslcc_result *pipeline = pipeline_for(program, options);
    if (pipeline && pipeline->succeeded)
        generate(program, pipeline, stage, &options);
    else if (pipeline)
        program->module_log = pool_string(&program->pool, pipeline->log);
    if (program->words && wanted && wanted->validate)
        take_tool_output(program, validate(program->words, program->word_count, &options));
    if (program->words && wanted && wanted->disassemble)
        take_tool_output(program, disassemble(program->words, program->word_count));
}

void glslang_program_SPIRV_generate(glslang_program_t *program, glslang_stage_t stage)
{
    glslang_own_program_SPIRV_generate_with_options(program, stage, NULL);
}

GLSLCC_API size_t glslang_own_program_SPIRV_get_size(glslang_program_t *program)
{
    return program->word_count;
}

void glslang_program_SPIRV_get(glslang_program_t *program, unsigned *words)
{
    if (program->words)
        memcpy(words, program->words, program->word_count * sizeof *words);
}

GLSLCC_API unsigned *glslang_own_program_SPIRV_get_ptr(glslang_program_t *program)
{
    return program->words;
}

GLSLCC_API const char *glslang_own_program_SPIRV_get_messages(glslang_program_t *program)
{
    const char *log = readable_log(&program->pool, program->module_log);
    return *log ? log : NULL;
}
