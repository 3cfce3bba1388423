/* The caller's includer is there only during a parse, and the link needs the same files. So each answer is copied, and
 * the link, which asks in the same order, gets the copies. */
#include <string.h>

#include "clients/glslang/objects.h"

typedef struct {
    Pool *pool;
    const glslang_input_t *input;
    Inclusion **end;
} Recorder;

/* Leaves the file as it is if the callback has no answer. */
static void ask(const Recorder *recorder, glsl_include_local_func callback, const char *requested, const char *includer,
                size_t depth, glslcc_included_file *file)
{
    const glslang_input_t *input = recorder->input;
    glsl_include_result_t *answer = callback ? callback(input->callbacks_ctx, requested, includer, depth) : NULL;
    if (!answer)
        return;
    const char *data = pool_copy(recorder->pool, answer->header_data, answer->header_length);
    if (answer->header_name && *answer->header_name)
        *file = (glslcc_included_file){pool_string(recorder->pool, answer->header_name), data, answer->header_length};
    else if (answer->header_length)
        file->failure = data;
    if (input->callbacks.free_include_result)
        input->callbacks.free_include_result(input->callbacks_ctx, answer);
}

/* A string without a name goes by its number in messages, but glslang tells an includer of it as "". */
static glslcc_included_file record(void *user, const char *requested, const char *includer, bool angled, size_t depth)
{
    Recorder *recorder = user;
    Inclusion inclusion = {.requested = pool_string(recorder->pool, requested)};
    if (depth == 1 && strcmp(includer, "0") == 0)
        includer = "";
    if (!angled)
        ask(recorder, recorder->input->callbacks.include_local, requested, includer, depth, &inclusion.file);
    if (!inclusion.file.text)
        ask(recorder, recorder->input->callbacks.include_system, requested, includer, depth, &inclusion.file);
    *recorder->end = pool_copy(recorder->pool, &inclusion, sizeof inclusion);
    if (*recorder->end)
        recorder->end = &(*recorder->end)->next;
    return inclusion.file;
}

glslcc_result compile_recording(glslang_shader_t *shader, const glslang_input_t *input, const glslcc_source *sources,
                                glslcc_options options)
{
    shader->inclusions = NULL;
    options.include_at_depth = record;
    options.include_user = &(Recorder){&shader->pool, input, &shader->inclusions};
    return glslcc_link(sources, shader->string_count, &options);
}

typedef struct {
    const glslang_program_t *program;
    size_t next_shader;
    const Inclusion *next;
} Player;

static glslcc_included_file replay(void *user, const char *requested, const char *includer, bool angled)
{
    (void)includer, (void)angled;
    Player *player = user;
    while (!player->next && player->next_shader < player->program->shader_count)
        player->next = player->program->shaders[player->next_shader++]->inclusions;
    const Inclusion *inclusion = player->next;
    if (!inclusion || strcmp(inclusion->requested, requested) != 0)
        return (glslcc_included_file){
            .failure = "the parse did not include it here: give the shaders of a program one environment"};
    player->next = inclusion->next;
    return inclusion->file;
}

glslcc_result compile_replaying(const glslang_program_t *program, const glslcc_source *sources, size_t count,
                                glslcc_options options)
{
    options.include = replay;
    options.include_user = &(Player){program};
    return glslcc_link(sources, count, &options);
}
