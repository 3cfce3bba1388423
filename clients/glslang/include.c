/* Asks the caller's callbacks for included files, and remembers their answers in case the source is analysed again. */
#include <string.h>

#include "clients/glslang/objects.h"

struct Inclusion {
    Inclusion *older;
    Inclusion *outer; /* the open file that includes it */
    const char *requested, *from;
    bool angled;
    size_t depth;
    glsl_include_result_t *answer;
    glslcc_included_file file;
};

static void give_back(const glslang_input_t *input, glsl_include_result_t *answer)
{
    if (input->callbacks.free_include_result)
        input->callbacks.free_include_result(input->callbacks_ctx, answer);
}

/* The library releases its answers innermost first. */
void close_include(void *user, const glslcc_included_file *file)
{
    (void)file;
    Includer *includer = user;
    const Inclusion *inclusion = includer->innermost;
    if (!inclusion)
        return;
    includer->innermost = inclusion->outer;
    if (inclusion->answer)
        give_back(includer->input, inclusion->answer);
}

/* Sets `answer` only if the callback has found the file. */
static void ask(const Includer *includer, glsl_include_local_func callback, Inclusion *inclusion)
{
    /* A string without a name goes by its number in messages, but glslang tells an includer of it as "". */
    bool is_unnamed = inclusion->depth == 1 && !inclusion->from[strspn(inclusion->from, "0123456789")];
    glsl_include_result_t *answer = callback ? callback(includer->input->callbacks_ctx, inclusion->requested,
                                                        is_unnamed ? "" : inclusion->from, inclusion->depth)
                                             : NULL;
    if (!answer)
        return;
    const char *data = pool_copy(includer->pool, answer->header_data, answer->header_length);
    if (answer->header_name && *answer->header_name) {
        inclusion->file =
            (glslcc_included_file){pool_string(includer->pool, answer->header_name), data, answer->header_length};
        inclusion->answer = answer;
        return;
    }
    if (answer->header_length)
        inclusion->file.failure = data;
    give_back(includer->input, answer);
}

glslcc_included_file ask_for_include(void *user, const char *requested, const char *from, bool angled, size_t depth)
{
    Includer *includer = user;
    Pool *pool = includer->pool;
    Inclusion wanted = {
        includer->newest, includer->innermost, pool_string(pool, requested), pool_string(pool, from), angled, depth};
    Inclusion *inclusion = pool_copy(pool, &wanted, sizeof wanted);
    if (!inclusion)
        return wanted.file;
    if (!angled)
        ask(includer, includer->input->callbacks.include_local, inclusion);
    if (!inclusion->answer)
        ask(includer, includer->input->callbacks.include_system, inclusion);
    includer->newest = includer->innermost = inclusion;
    return inclusion->file;
}

glslcc_included_file recall_include(void *user, const char *requested, const char *from, bool angled, size_t depth)
{
    (void)depth;
    for (const Inclusion *known = user; known; known = known->older)
        if (known->angled == angled && strcmp(known->requested, requested) == 0 && strcmp(known->from, from) == 0)
            return known->file;
    return (glslcc_included_file){0};
}
