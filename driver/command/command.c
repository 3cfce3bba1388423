#include "driver/command/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/source.h"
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
    if (memchr(file.text.items, '\0', file.text.count))
        fail(command, "'%s' is not plain text: if it is UTF-16, save it as UTF-8", path);
    if (strncmp(file.text.items, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        file.text.items += strlen(BYTE_ORDER_MARK);
        file.text.count -= strlen(BYTE_ORDER_MARK);
    }
    return file;
}

Arena new_arena(void)
{
    return (Arena){.allocator = system_allocator};
}

void exit_out_of_memory(MessageStyle style, const char *opening)
{
    if (style == MESSAGES_JSON)
        fprintf(stderr, "%s\n  {\"severity\": \"error\", \"message\": \"out of memory\", \"notes\": []}\n]\n", opening);
    else
        fputs("error: out of memory\n", stderr);
    _exit(STATUS_USAGE_OR_IO);
}
