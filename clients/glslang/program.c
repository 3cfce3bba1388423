/* Linking, and the modules. glslcc links with one set of options where glslang has a set for each shader, so the module
 * of a stage comes from a link with the options of that stage's first shader. */
#include <stdio.h>
#include <string.h>

#include "clients/glslang/objects.h"

glslang_program_t *glslang_program_create(void)
{
    return calloc(1, sizeof(glslang_program_t));
}

void glslang_program_delete(glslang_program_t *program)
{
    if (!program)
        return;
    glslcc_release(&program->build.result);
    pool_release(&program->pool);
    free(program);
}

void glslang_program_add_shader(glslang_program_t *program, glslang_shader_t *shader)
{
    program->shaders = pool_append(&program->pool, program->shaders, &program->shader_count, &shader, sizeof shader);
}

static glslang_shader_t *first_shader(const glslang_program_t *program, glslang_stage_t stage)
{
    for (size_t i = 0; i < program->shader_count; i++)
        if (program->shaders[i]->stage == stage)
            return program->shaders[i];
    return NULL;
}

/* Linking */

/* Every stage must get the same numbers, whichever shader's options lead. */
static void add_mapping(Pool *pool, glslcc_options *options, const glslcc_options *other)
{
    options->auto_bind_uniforms |= other->auto_bind_uniforms;
    options->auto_map_locations |= other->auto_map_locations;
    options->relaxed_vulkan |= other->relaxed_vulkan;
    if (!options->default_version)
        options->default_version = other->default_version;
    for (size_t i = 0; i < other->binding_base_count; i++)
        options->binding_bases = pool_append(pool, options->binding_bases, &options->binding_base_count,
                                             &other->binding_bases[i], sizeof *other->binding_bases);
    for (size_t i = 0; i < other->default_set_count; i++)
        options->default_sets = pool_append(pool, options->default_sets, &options->default_set_count,
                                            &other->default_sets[i], sizeof *other->default_sets);
}

static glslcc_options options_led_by(glslang_program_t *program, const glslang_shader_t *leader)
{
    glslcc_options options = current_options(leader);
    apply_messages(&options, program->messages);
    for (size_t i = 0; i < program->shader_count; i++) {
        glslcc_options other = current_options(program->shaders[i]);
        if (program->shaders[i] != leader)
            add_mapping(&program->pool, &options, &other);
    }
    return options;
}

/* What options point to never changes, so equal bytes mean equal options. Unequal padding only costs a compile. */
static bool is_made(const Build *build, const glslcc_options *options, unsigned revision)
{
    return build->revision == revision &&
           memcmp((const char *)&build->options, (const char *)options, sizeof *options) == 0;
}

/* Returns NULL if memory has run out. */
static const glslcc_result *build(glslang_program_t *program, const glslcc_options *options)
{
    size_t count = 0;
    unsigned revision = 0;
    for (size_t i = 0; i < program->shader_count; i++) {
        count += program->shaders[i]->string_count;
        revision += program->shaders[i]->revision;
        program->pool.is_exhausted |= program->shaders[i]->pool.is_exhausted;
    }
    glslcc_source *sources = pool_copy(&program->pool, NULL, count * sizeof *sources), *next = sources;
    if (!sources)
        return NULL;
    if (program->shader_count == 1 && is_made(&program->shaders[0]->build, options, revision))
        return &program->shaders[0]->build.result;
    if (is_made(&program->build, options, revision))
        return &program->build.result;
    for (size_t i = 0; i < program->shader_count; next += program->shaders[i++]->string_count)
        copy_sources(program->shaders[i], next);
    glslcc_release(&program->build.result);
    program->build = (Build){compile_replaying(program, sources, count, *options), *options, revision};
    return &program->build.result;
}

static bool is_parsed(const glslang_program_t *program, const char **log)
{
    for (size_t i = 0; i < program->shader_count; i++)
        if (!program->shaders[i]->is_parsed) {
            *log = "ERROR: a shader has not been parsed, or its parse failed\n";
            return false;
        }
    return true;
}

/* The warnings of a shader that is alone are already in its own log. */
static const glslcc_result *link(glslang_program_t *program, unsigned query)
{
    if (!program->shader_count)
        program->log = "ERROR: the program has no shader\n";
    if (!program->shader_count || !is_parsed(program, &program->log))
        return NULL;
    glslcc_options options = options_led_by(program, program->shaders[0]);
    options.query = query;
    const glslcc_result *result = build(program, &options);
    if (result && (!result->succeeded || program->shader_count > 1))
        program->log = format_log(&program->pool, result, true);
    return result && result->succeeded ? result : NULL;
}

int glslang_program_link(glslang_program_t *program, int messages)
{
    program->messages = messages;
    program->is_linked = link(program, 0);
    return program->is_linked;
}

/* The link has mapped already, but the shaders may have got new settings since. */
int glslang_program_map_io(glslang_program_t *program)
{
    return program->is_linked && link(program, 0);
}

int glslang_program_map_io_with_resolver_and_mapper(glslang_program_t *program, glslang_resolver_t *resolver,
                                                    glslang_mapper_t *mapper)
{
    (void)resolver, (void)mapper;
    return glslang_program_map_io(program);
}

const glslcc_result *glslang_program_query(glslang_program_t *program, unsigned flags)
{
    /* glslang's flags are glslcc's, but for the first. */
    if (flags << 1 >= GLSLCC_QUERY_WRITTEN_BINDINGS) {
        program->log = "ERROR: unknown option of reflection\n";
        return NULL;
    }
    return program->is_linked ? link(program, GLSLCC_QUERY | flags << 1) : NULL;
}

const char *glslang_program_get_info_log(glslang_program_t *program)
{
    return readable_log(&program->pool, program->log);
}

const char *glslang_program_get_info_debug_log(glslang_program_t *program)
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

/* As in glslang, the module stays whatever a tool says. */
static void take_tool_output(glslang_program_t *program, ToolOutput output)
{
    program->pool.is_exhausted |= !output.bytes;
    if (output.succeeded)
        fputs(output.bytes, stdout);
    else
        program->module_log = pool_string(&program->pool, output.bytes);
    free(output.bytes);
}

static void take_module(glslang_program_t *program, const glslcc_result *result, glslang_stage_t stage)
{
    if (!result->succeeded)
        program->module_log = format_log(&program->pool, result, true);
    for (size_t i = 0; i < result->module_count; i++) {
        const glslcc_module *module = &result->modules[i];
        if (strcmp(module->stage, stage_name(stage)) != 0)
            continue;
        program->words = pool_copy(&program->pool, module->words, module->word_count * sizeof *module->words);
        program->word_count = program->words ? module->word_count : 0;
    }
}

void glslang_program_SPIRV_generate_with_options(glslang_program_t *program, glslang_stage_t stage,
                                                 glslang_spv_options_t *wanted)
{
    const glslang_shader_t *leader = first_shader(program, stage);
    program->words = NULL;
    program->word_count = 0;
    program->module_log = leader ? NULL : "ERROR: the program has no shader of that stage\n";
    if (!leader || !is_parsed(program, &program->module_log))
        return;
    glslcc_options options = options_led_by(program, leader);
    if (wanted)
        apply_module_options(&options, wanted);
    const glslcc_result *result = build(program, &options);
    if (result)
        take_module(program, result, stage);
    if (program->words && wanted && wanted->validate)
        take_tool_output(program, validate(program->words, program->word_count, &options));
    if (program->words && wanted && wanted->disassemble)
        take_tool_output(program, disassemble(program->words, program->word_count));
}

void glslang_program_SPIRV_generate(glslang_program_t *program, glslang_stage_t stage)
{
    glslang_program_SPIRV_generate_with_options(program, stage, NULL);
}

size_t glslang_program_SPIRV_get_size(glslang_program_t *program)
{
    return program->word_count;
}

void glslang_program_SPIRV_get(glslang_program_t *program, unsigned *words)
{
    if (program->words)
        memcpy(words, program->words, program->word_count * sizeof *words);
}

unsigned *glslang_program_SPIRV_get_ptr(glslang_program_t *program)
{
    return program->words;
}

const char *glslang_program_SPIRV_get_messages(glslang_program_t *program)
{
    const char *log = readable_log(&program->pool, program->module_log);
    return *log ? log : NULL;
}
