/* A shader's texts and includes, and its parse. */
#include <string.h>

#include "clients/glslang/objects.h"

glslang_shader_t *glslang_shader_create(const glslang_input_t *input)
{
    glslang_shader_t *shader = input ? calloc(1, sizeof *shader) : NULL;
    if (!shader)
        return NULL;
    shader->stage = input->stage;
    shader->references = 1;
    if (input->code)
        glslang_shader_set_strings(shader, &input->code, NULL, NULL, 1);
    return shader;
}

void glslang_shader_delete(glslang_shader_t *shader)
{
    if (!shader || --shader->references)
        return;
    glslcc_release(&shader->unit);
    glslcc_release(&shader->alone.pipeline);
    pool_release(&shader->pool);
    free(shader);
}

void glslang_shader_set_strings(glslang_shader_t *shader, const char *const *texts, const int *lengths,
                                const char *const *names, int count)
{
    Pool *pool = &shader->pool;
    shader->strings = pool_copy(pool, NULL, (size_t)count * sizeof(glslcc_source));
    shader->string_count = shader->strings ? (size_t)count : 0;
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
}

void glslang_shader_set_source_file(glslang_shader_t *shader, const char *path)
{
    shader->path = pool_string(&shader->pool, path);
}

typedef struct {
    Pool *pool;
    const glslang_input_t *input;
} Includer;

/* Leaves the file as it is if the callback has no answer. */
static void ask(const Includer *includer, glsl_include_local_func callback, const char *requested, const char *from,
                size_t depth, glslcc_included_file *file)
{
    const glslang_input_t *input = includer->input;
    glsl_include_result_t *answer = callback ? callback(input->callbacks_ctx, requested, from, depth) : NULL;
    if (!answer)
        return;
    const char *data = pool_copy(includer->pool, answer->header_data, answer->header_length);
    if (answer->header_name && *answer->header_name)
        *file = (glslcc_included_file){pool_string(includer->pool, answer->header_name), data, answer->header_length};
    else if (answer->header_length)
        file->failure = data;
    if (input->callbacks.free_include_result)
        input->callbacks.free_include_result(input->callbacks_ctx, answer);
}

/* A string without a name goes by its number in messages, but glslang tells an includer of it as "". */
static glslcc_included_file find_include(void *user, const char *requested, const char *from, bool angled, size_t depth)
{
    const Includer *includer = user;
    glslcc_included_file file = {0};
    if (depth == 1 && strcmp(from, "0") == 0)
        from = "";
    if (!angled)
        ask(includer, includer->input->callbacks.include_local, requested, from, depth, &file);
    if (!file.text)
        ask(includer, includer->input->callbacks.include_system, requested, from, depth, &file);
    return file;
}

static glslcc_result run(glslang_shader_t *shader, const glslang_input_t *input, bool preprocess_only)
{
    Pool *pool = &shader->pool;
    glslcc_release(&shader->unit);
    settle_options(shader, input);
    glslcc_source *sources = pool_copy(pool, shader->strings, shader->string_count * sizeof *sources);
    if (shader->refusal)
        shader->log = pool_format(pool, "ERROR: %s\n", shader->refusal);
    if (shader->refusal || !sources)
        return (glslcc_result){0};
    if (shader->string_count && shader->path)
        sources->path = shader->path;
    glslcc_options options = current_options(shader);
    options.preamble = shader->preamble;
    options.preprocess_only = preprocess_only;
    options.include_at_depth = find_include;
    options.include_user = &(Includer){pool, input};
    glslcc_result result = (preprocess_only ? glslcc_link : glslcc_analyze)(sources, shader->string_count, &options);
    shader->log = pool_string(pool, result.log);
    result.succeeded &= !pool->is_exhausted;
    return result;
}

int glslang_shader_preprocess(glslang_shader_t *shader, const glslang_input_t *input)
{
    glslcc_result result = run(shader, input, true);
    shader->preprocessed =
        result.succeeded ? pool_copy(&shader->pool, result.preprocessed, result.preprocessed_length) : NULL;
    glslcc_release(&result);
    return shader->preprocessed != NULL;
}

int glslang_shader_parse(glslang_shader_t *shader, const glslang_input_t *input)
{
    shader->unit = run(shader, input, false);
    shader->parse_count++;
    if (input->messages & (GLSLANG_MSG_AST_BIT | GLSLANG_MSG_BUILTIN_SYMBOL_TABLE_BIT))
        shader->log = pool_format(&shader->pool, "%sWARNING: glslcc has no tree or symbol table to print\n",
                                  glslang_shader_get_info_log(shader));
    return shader->unit.succeeded;
}

const char *glslang_shader_get_preprocessed_code(glslang_shader_t *shader)
{
    return shader->preprocessed ? shader->preprocessed : "";
}

const char *glslang_shader_get_info_log(glslang_shader_t *shader)
{
    return readable_log(&shader->pool, shader->log);
}

/* glslang prints its syntax tree there, and glslcc has none to print. */
const char *glslang_shader_get_info_debug_log(glslang_shader_t *shader)
{
    (void)shader;
    return "";
}
