/* The command line: a thin client of the library, with glslc's spellings. */
#define _GNU_SOURCE
#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/glslcc.h"

typedef struct {
    glslcc_options options;
    const char *input, *output, *environment;
    const char **folders;
    size_t folder_count;
    bool disassemble, validate;
} Command;

static char *read_file(const char *path, size_t *length)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char *text = NULL;
    for (size_t capacity = (*length = 0); *length == capacity;) {
        capacity = capacity * 2 + 65536;
        text = realloc(text, capacity);
        *length += fread(text + *length, 1, capacity - *length, file);
    }
    fclose(file);
    return text;
}

static glslcc_included_file find_include(void *user, const char *requested, const char *includer, bool angled)
{
    const Command *command = user;
    const char *slash = strrchr(includer, '/');
    for (size_t i = angled; i <= command->folder_count; i++) {
        char *path;
        size_t length;
        if ((i ? asprintf(&path, "%s/%s", command->folders[i - 1], requested)
               : asprintf(&path, "%.*s%s", slash ? (int)(slash + 1 - includer) : 0, includer, requested)) < 0)
            break;
        const char *text = read_file(path, &length);
        if (text)
            return (glslcc_included_file){path, text, length, NULL};
    }
    return (glslcc_included_file){0};
}

static const char *after(const char *argument, const char *prefix)
{
    return strncmp(argument, prefix, strlen(prefix)) == 0 ? argument + strlen(prefix) : NULL;
}

static bool parse_arguments(Command *command, char **arguments, FILE *preamble)
{
    glslcc_options *options = &command->options;
    for (const char *argument, *value; (argument = *arguments++);) {
        if (strcmp(argument, "-o") == 0 && *arguments)
            command->output = *arguments++;
        else if ((value = after(argument, "--target-env=")))
            command->environment = value;
        else if ((value = after(argument, "--target-spv=spv1.")))
            options->spirv_version = 10u + (unsigned)(*value - '0');
        else if ((value = after(argument, "-fshader-stage=")))
            options->stage = value;
        else if ((value = after(argument, "-I")))
            command->folders[command->folder_count++] = *value || !*arguments ? value : *arguments++;
        else if ((value = after(argument, "-D")))
            fprintf(preamble, "#define %.*s %s\n", (int)strcspn(value, "="), value,
                    strchr(value, '=') ? strchr(value, '=') + 1 : "");
        else if (strcmp(argument, "-E") == 0)
            options->preprocess_only = true;
        else if (strcmp(argument, "-S") == 0)
            command->disassemble = true;
        else if (strcmp(argument, "-O") == 0)
            options->optimization = options->strip_names = true;
        else if (strcmp(argument, "--validate") == 0)
            command->validate = true;
        else if (strcmp(argument, "-fno-promote-variables") == 0)
            options->keep_variables = true;
        else if (strcmp(argument, "-fauto-map-locations") == 0)
            options->auto_map_locations = true;
        else if (strcmp(argument, "-fauto-bind-uniforms") == 0)
            options->auto_bind_uniforms = true;
        else if (argument[0] != '-' && !command->input)
            command->input = argument;
        else
            return !fprintf(stderr, "glslcc: error: unexpected argument '%s'\n", argument);
    }
    return command->input || !fprintf(stderr, "glslcc: error: no input file\n");
}

/* Runs one of SPIRV-Tools' programs on the module, so that a plain compile loads none of that. */
static bool run_tool(const glslcc_result *result, const char *const *arguments)
{
    int input = memfd_create("module", 0), status;
    pid_t child;
    if (pwrite(input, result->words, result->word_count * 4, 0) < 0 || dup2(input, STDIN_FILENO) < 0 ||
        posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ) != 0)
        return !fprintf(stderr, "glslcc: error: cannot run %s\n", arguments[0]);
    return waitpid(child, &status, 0) == child && status == 0;
}

static bool write_output(const char *path, const void *bytes, size_t size)
{
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "wb");
    return (file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0) ||
           !fprintf(stderr, "glslcc: error: cannot write '%s': %s\n", path, strerror(errno));
}

static bool deliver(const Command *command, const glslcc_result *result)
{
    if (command->options.preprocess_only)
        return write_output(command->output ? command->output : "-", result->preprocessed, result->preprocessed_length);
    const char *output = command->output ? command->output : "a.spv";
    if (command->validate &&
        !run_tool(result, (const char *[]){"spirv-val", "--target-env",
                                           command->options.opengl ? "opengl4.5" : command->environment,
                                           "--scalar-block-layout", "--workgroup-scalar-block-layout", "-", NULL}))
        return false;
    if (command->disassemble)
        return run_tool(result, (const char *[]){"spirv-dis", "--no-color", "-o", output, "-", NULL});
    return write_output(output, result->words, result->word_count * 4);
}

int main(int count, char **arguments)
{
    static Command command = {.environment = "vulkan1.0"};
    command.folders = calloc((size_t)count, sizeof(char *));
    glslcc_options *options = &command.options;
    size_t length;
    FILE *preamble = open_memstream((char **)&options->preamble, &length);
    if (!parse_arguments(&command, arguments + 1, preamble))
        return 1;
    fclose(preamble);
    options->opengl = after(command.environment, "opengl");
    const char *minor = after(command.environment, "vulkan1.");
    if (!options->spirv_version && minor)
        options->spirv_version = *minor == '0' ? 10 : *minor == '1' ? 13 : *minor == '2' ? 15 : 16;
    if (!options->stage && strrchr(command.input, '.'))
        options->stage = strrchr(command.input, '.') + 1;
    options->include = find_include;
    options->include_user = &command;

    const char *source = read_file(command.input, &length);
    if (!source)
        return !!fprintf(stderr, "glslcc: error: cannot read '%s': %s\n", command.input, strerror(errno));
    glslcc_result result = glslcc_compile(command.input, source, length, options);
    fputs(result.log, stderr);
    return !(result.succeeded && deliver(&command, &result));
}
