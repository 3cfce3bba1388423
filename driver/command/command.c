#include "driver/command/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "driver/allocator.h"

void fail(const Command *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: error: %s\n", command->program, arena_format_list(command->arena, format, arguments));
    va_end(arguments);
    exit(STATUS_USAGE_OR_IO);
}

void warn(const Command *command, const char *message)
{
    if (!command->options.suppress_warnings)
        fprintf(stderr, "%s: warning: %s\n", command->program, message);
}

void print(const Command *command, const char *text)
{
    int error = write_all(STDOUT_FILENO, text, strlen(text));
    if (error)
        fail(command, "cannot write to the standard output: %s", strerror(error));
}

void print_and_exit(const Command *command, const char *text)
{
    print(command, text);
    exit(STATUS_SUCCESS);
}

File read_settings_file(Command *command, const char *path)
{
    File file;
    int error = read_file(command->arena, path, &file);
    if (error)
        fail(command, "cannot read '%s': %s", path, strerror(error));
    PUSH(command->arena, &command->protected_files, file.identity);
    return file;
}

Arena new_arena(void)
{
    return (Arena){.allocator = system_allocator};
}

void exit_out_of_memory(void)
{
    fputs("error: out of memory\n", stderr);
    _exit(STATUS_USAGE_OR_IO);
}
