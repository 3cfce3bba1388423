/* Turns a test's sources into validated modules, with any compiler that takes glslc's command line. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/execute/session.h"

static const char *work_file(const Session *session, const Source *source, const char *suffix)
{
    return arena_format(arena, "%s/shader%.0u.%s%s", session->folder, source->part, source->stage->extension, suffix);
}

static Words join_words(const Words *first, const char *const *rest)
{
    Words words = {0};
    FOR_EACH(word, first)
        PUSH(arena, &words, *word);
    for (; *rest; rest++)
        PUSH(arena, &words, *rest);
    return words;
}

static const char *read_log(const Session *session, const Source *source)
{
    return read_file(work_file(session, source, ".log")).items;
}

static int run_compiler(const Session *session, const Source *source)
{
    const char *input = work_file(session, source, ""), *output = work_file(session, source, ".spv");
    write_file(input, source->text);
    /* So that an earlier test's module cannot pass for this one's. */
    remove(output);
    return run_program(join_words(&session->compiler, (const char *[]){input, "-o", output, NULL}),
                       work_file(session, source, ".log"));
}

static int run_validator(const Session *session, const Source *source)
{
    const char *environment = NULL, *version = "";
    FOR_EACH(word, &session->compiler) {
        environment = after(*word, "--target-env=") ? after(*word, "--target-env=") : environment;
        version = after(*word, "--target-spv=") ? after(*word, "--target-spv=") : version;
    }
    if (strcmp(version, "spv1.4") == 0 && environment && strcmp(environment, "vulkan1.1") == 0)
        environment = "vulkan1.1spv1.4";
    const char *rest[] = {"--target-env", environment, work_file(session, source, ".spv"), NULL};
    return run_program(join_words(&session->validator, rest), work_file(session, source, ".log"));
}

static void load_shader(Session *session, const Source *source)
{
    if (run_validator(session, source) != 0)
        fail("the %s's module is invalid:\n%s", source->stage->name, read_log(session, source));
    Text module = read_file(work_file(session, source, ".spv"));
    session->job.shaders[session->job.shader_count++] =
        (Shader){source->stage->bit, (const uint32_t *)module.items, module.count};
}

void add_shader(Session *session, const Source *source)
{
    if (source->part)
        fail("a [source] section needs the command 'link'");
    if (run_compiler(session, source) != 0)
        fail("the %s does not compile:\n%s", source->stage->name, read_log(session, source));
    load_shader(session, source);
}

/* The modules go to the current folder, each named after its stage's first source. */
static void link_shaders(Session *session, VkShaderStageFlags stages)
{
    const char *log = arena_format(arena, "%s/link.log", session->folder);
    Words words = join_words(&(Words){0}, (const char *[]){"env", "-C", session->folder, NULL});
    FOR_EACH(word, &session->compiler)
        PUSH(arena, &words, *word);
    FOR_EACH(source, &session->test->sources) {
        if (!(source->stage->bit & stages))
            continue;
        write_file(work_file(session, source, ""), source->text);
        remove(work_file(session, source, ".spv"));
        PUSH(arena, &words, strrchr(work_file(session, source, ""), '/') + 1);
    }
    if (run_program(join_words(&words, (const char *[]){"-c", "--link", NULL}), log) != 0)
        fail("the shaders do not link:\n%s", read_file(log).items);
}

void compile_shaders(Session *session, VkShaderStageFlags stages)
{
    session->job.shader_count = 0;
    if (session->links)
        link_shaders(session, stages);
    FOR_EACH(source, &session->test->sources)
        if (source->stage->bit & stages && !(session->links && source->part))
            (session->links ? load_shader : add_shader)(session, source);
}

void command_link(Session *session, Command *command)
{
    (void)command;
    session->links = true;
}

void command_options(Session *session, Command *command)
{
    do
        PUSH(arena, &session->compiler, take_word(command, "an option"));
    while (*peek_word(command));
}

/* Compilers word their messages differently, but all begin them 'FILE:LINE:'. */
static unsigned first_error_line(const char *log)
{
    const char *place = strstr(log, ": error");
    if (!place)
        return 0;
    while (place > log && place[-1] != '\n')
        place--;
    return (unsigned)strtoul(strchr(place, ':') + 1, NULL, 10);
}

void command_reject(Session *session, Command *command)
{
    if (session->test->sources.count == 0 || !LAST(&session->test->sources).error_line)
        fail_at(command, "the shader above has no line marked '// error'");
    const Source *source = &LAST(&session->test->sources);
    int status = run_compiler(session, source);
    const char *log = read_log(session, source);
    if (status != EXIT_FAILURE || first_error_line(log) != source->error_line)
        fail_at(command, "expected a first error on line %u; the compiler exited with %d\n%s", source->error_line,
                status, log);
    session->has_checked = true;
}
