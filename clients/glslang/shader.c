/* A shader's texts, and its parse. */
#include <string.h>

#include "clients/glslang/objects.h"

GLSLCC_API glslang_shader_t *glslang_own_shader_create(const glslang_input_t *input)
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

GLSLCC_API void glslang_own_shader_delete(glslang_shader_t *shader)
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
        const char *path = names && names[i] ? pool_string(pool, names[i]) : i ? pool_format(pool, "%zu", i) : "0";
        shader->strings[i] = (glslcc_source){path, pool_copy(pool, texts[i], length), length, stage_name(shader->stage),
                                             .continues = i > 0};
    }
}

void glslang_shader_set_preprocessed_code(glslang_shader_t *shader, const char *code)
{
    glslang_shader_set_strings(shader, &code, NULL, NULL, 1);
    shader->preprocessed = shader->string_count ? shader->strings->text : NULL;
}

GLSLCC_API void glslang_own_shader_set_preamble(glslang_shader_t *shader, const char *text)
{
    shader->preamble = pool_string(&shader->pool, text);
}

void glslang_shader_set_source_file(glslang_shader_t *shader, const char *path)
{
    shader->path = pool_string(&shader->pool, path);
}

static glslcc_result run(const glslang_shader_t *shader, const glslcc_options *options)
{
    return (options->preprocess_only ? glslcc_link : glslcc_analyze)(shader->strings, shader->string_count, options);
}

static glslcc_result run_input(glslang_shader_t *shader, const glslang_input_t *input, bool preprocess_only)
{
    Pool *pool = &shader->pool;
    glslcc_release(&shader->unit);
    shader->early_parse = NULL;
    settle_options(shader, input);
    if (shader->refusal) {
        shader->log = pool_format(pool, "ERROR: %s\n", shader->refusal);
        return (glslcc_result){0};
    }
    if (pool->is_exhausted)
        return (glslcc_result){0};
    if (shader->string_count && shader->path)
        shader->strings->path = shader->path;
    Includer includer = {pool, input};
    glslcc_options options = current_options(shader);
    options.preamble = shader->preamble;
    options.preprocess_only = preprocess_only;
    options.include_at_depth = ask_for_include;
    options.release_include = close_include;
    options.include_user = &includer;
    glslcc_result result = run(shader, &options);
    shader->inclusions = includer.newest;
    shader->log = pool_string(pool, result.log);
    result.succeeded &= !pool->is_exhausted;
    return result;
}

/* For reading the source again, when the caller's callbacks may be gone. */
static glslcc_options options_to_repeat(const glslang_shader_t *shader)
{
    glslcc_options options = current_options(shader);
    options.preamble = shader->preamble;
    options.include_at_depth = recall_include;
    options.include_user = shader->inclusions;
    return options;
}

/* glslang makes a module even of a shader that was parsed for a driver, where locations and bindings are optional. */
void retarget_to_spirv(glslang_shader_t *shader)
{
    shader->settled.without_spirv = false;
    shader->settled.auto_map_locations = shader->settled.auto_bind_uniforms = true;
    shader->settled.any_version = true;
    /* The conditionals must come out as they did in the parse. */
    shader->preamble = pool_format(&shader->pool, "#undef GL_SPIRV\n%s", shader->preamble ? shader->preamble : "");
    glslcc_options options = options_to_repeat(shader);
    glslcc_release(&shader->unit);
    shader->unit = run(shader, &options);
    shader->early_parse = NULL;
    shader->parse_count++;
}

static const char *keep_preprocessed(glslang_shader_t *shader, glslcc_result result)
{
    shader->preprocessed =
        result.succeeded ? pool_copy(&shader->pool, result.preprocessed, result.preprocessed_length) : NULL;
    glslcc_release(&result);
    return shader->preprocessed;
}

const char *glslang_shader_expand(glslang_shader_t *shader, const glslang_input_t *input)
{
    return keep_preprocessed(shader, run_input(shader, input, true));
}

/* All that a parse depends on. Texts in the pool never change, so their addresses stand for them. */
typedef struct {
    glslang_input_t input;
    glslang_resource_t resource;
    glslcc_options options;
    const void *strings, *preamble, *path, *refusal;
    int version;
} ParseKey;

/* Keys are compared as bytes. If only their padding differs, the shader is merely parsed again. */
static const void *parse_key(glslang_shader_t *shader, const glslang_input_t *input)
{
    ParseKey *key = pool_copy(&shader->pool, NULL, sizeof *key);
    if (!key)
        return NULL;
    memcpy(&key->input, input, sizeof *input);
    if (input->resource)
        memcpy(&key->resource, input->resource, sizeof key->resource);
    memcpy(&key->options, &shader->options, sizeof key->options);
    key->strings = shader->strings;
    key->preamble = shader->preamble;
    key->path = shader->path;
    key->refusal = shader->refusal;
    key->version = shader->version;
    return key;
}

GLSLCC_API int glslang_own_shader_parse(glslang_shader_t *shader, const glslang_input_t *input)
{
    const void *key = shader->early_parse ? parse_key(shader, input) : NULL;
    if (key && memcmp(key, shader->early_parse, sizeof(ParseKey)) == 0) {
        shader->early_parse = NULL;
        return shader->unit.succeeded;
    }
    shader->unit = run_input(shader, input, false);
    shader->parse_count++;
    if (input->messages & (GLSLANG_MSG_AST_BIT | GLSLANG_MSG_BUILTIN_SYMBOL_TABLE_BIT))
        shader->log = pool_format(&shader->pool, "%sWARNING: glslcc has no tree or symbol table to print\n",
                                  glslang_own_shader_get_info_log(shader));
    return shader->unit.succeeded;
}

/* glslang's C interface makes every program preprocess before it parses, and few read the text. So this parses at once,
 * and the text is made only when it is asked for. */
int glslang_shader_preprocess(glslang_shader_t *shader, const glslang_input_t *input)
{
    /* As in glslang, the code is read now, even if it has changed since the shader was created. */
    if (input->code &&
        (!shader->string_count || strcmp(shader->strings->text ? shader->strings->text : "", input->code) != 0))
        glslang_shader_set_strings(shader, &input->code, NULL, NULL, 1);
    shader->preprocessed = NULL;
    shader->deferred = NULL;
    if (!glslang_own_shader_parse(shader, input))
        return glslang_shader_expand(shader, input) != NULL;
    glslcc_options options = options_to_repeat(shader);
    options.preprocess_only = true;
    shader->deferred = pool_copy(&shader->pool, &options, sizeof options);
    shader->early_parse = parse_key(shader, input);
    return !shader->pool.is_exhausted;
}

const char *glslang_shader_get_preprocessed_code(glslang_shader_t *shader)
{
    if (!shader->preprocessed && shader->deferred)
        keep_preprocessed(shader, run(shader, shader->deferred));
    return shader->preprocessed ? shader->preprocessed : "";
}

GLSLCC_API const char *glslang_own_shader_get_info_log(glslang_shader_t *shader)
{
    return readable_log(&shader->pool, shader->log);
}

/* glslang prints its syntax tree there, and glslcc has none to print. */
GLSLCC_API const char *glslang_own_shader_get_info_debug_log(glslang_shader_t *shader)
{
    (void)shader;
    return "";
}
