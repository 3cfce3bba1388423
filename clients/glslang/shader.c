/* A shader's texts, and its parse. That is a whole compile, since most shaders are alone in their programs and their
 * modules are then ready. Errors of linking wait for the link, where other shaders may mend them. */
#include <string.h>

#include "clients/glslang/objects.h"

glslang_shader_t *glslang_shader_create(const glslang_input_t *input)
{
    glslang_shader_t *shader = input ? calloc(1, sizeof *shader) : NULL;
    if (shader)
        shader->stage = input->stage;
    if (shader && input->code)
        glslang_shader_set_strings(shader, &input->code, NULL, NULL, 1);
    return shader;
}

void glslang_shader_delete(glslang_shader_t *shader)
{
    if (!shader)
        return;
    glslcc_release(&shader->build.result);
    pool_release(&shader->pool);
    free(shader);
}

void glslang_shader_set_strings(glslang_shader_t *shader, const char *const *texts, const int *lengths,
                                const char *const *names, int count)
{
    Pool *pool = &shader->pool;
    shader->strings = pool_copy(pool, NULL, (size_t)count * sizeof(glslcc_source));
    shader->string_count = shader->strings ? (size_t)count : 0;
    shader->revision++;
    for (size_t i = 0; i < shader->string_count; i++) {
        size_t length = lengths && lengths[i] >= 0 ? (size_t)lengths[i] : strlen(texts[i]);
        const char *path = names && names[i] ? pool_string(pool, names[i]) : pool_format(pool, "%zu", i);
        shader->strings[i] = (glslcc_source){path, pool_copy(pool, texts[i], length), length, stage_name(shader->stage),
                                             .continues = i > 0};
    }
}

void glslang_shader_set_preprocessed_code(glslang_shader_t *shader, const char *code)
{
    glslang_shader_set_strings(shader, &code, NULL, NULL, 1);
    shader->preprocessed = shader->string_count ? shader->strings->text : NULL;
}

void glslang_shader_set_preamble(glslang_shader_t *shader, const char *text)
{
    shader->preamble = pool_string(&shader->pool, text);
    shader->revision++;
}

void glslang_shader_set_source_file(glslang_shader_t *shader, const char *path)
{
    shader->path = pool_string(&shader->pool, path);
    shader->revision++;
}

void copy_sources(const glslang_shader_t *shader, glslcc_source *sources)
{
    if (!shader->string_count)
        return;
    memcpy(sources, shader->strings, shader->string_count * sizeof *sources);
    sources->preamble = shader->preamble;
    if (shader->path)
        sources->path = shader->path;
}

static bool compile(glslang_shader_t *shader, const glslang_input_t *input, bool preprocess_only)
{
    Build *build = &shader->build;
    glslcc_release(&build->result);
    settle_options(shader, input);
    glslcc_source *sources = pool_copy(&shader->pool, NULL, shader->string_count * sizeof *sources);
    if (shader->refusal)
        shader->log = pool_format(&shader->pool, "ERROR: %s\n", shader->refusal);
    if (shader->refusal || !sources)
        return false;
    copy_sources(shader, sources);
    build->options = current_options(shader);
    build->options.preprocess_only = preprocess_only;
    build->revision = shader->revision;
    build->result = compile_recording(shader, input, sources, build->options);
    shader->log = format_log(&shader->pool, &build->result, !build->result.failed_to_link);
    return !shader->pool.is_exhausted && (build->result.succeeded || build->result.failed_to_link);
}

int glslang_shader_preprocess(glslang_shader_t *shader, const glslang_input_t *input)
{
    const glslcc_result *result = &shader->build.result;
    shader->is_parsed = false;
    shader->preprocessed = compile(shader, input, true)
                               ? pool_copy(&shader->pool, result->preprocessed, result->preprocessed_length)
                               : NULL;
    return shader->preprocessed != NULL;
}

int glslang_shader_parse(glslang_shader_t *shader, const glslang_input_t *input)
{
    shader->is_parsed = compile(shader, input, false);
    if (input->messages & (GLSLANG_MSG_AST_BIT | GLSLANG_MSG_BUILTIN_SYMBOL_TABLE_BIT))
        shader->log = pool_format(&shader->pool, "%sWARNING: glslcc has no tree or symbol table to print\n",
                                  glslang_shader_get_info_log(shader));
    return shader->is_parsed;
}

const char *glslang_shader_get_preprocessed_code(glslang_shader_t *shader)
{
    return shader->preprocessed ? shader->preprocessed : "";
}

const char *glslang_shader_get_info_log(glslang_shader_t *shader)
{
    return readable_log(&shader->pool, shader->log);
}

/* It is where glslang prints its tree. */
const char *glslang_shader_get_info_debug_log(glslang_shader_t *shader)
{
    (void)shader;
    return "";
}
