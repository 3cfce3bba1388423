#include "driver/command/command.h"

#include <stdlib.h>

#include "base/source.h"
#include "driver/allocator.h"

void say_to(int stream, const char *text)
{
    if (text)
        (void)write_all(stream, text, strlen(text));
}

void say(const char *text)
{
    say_to(STANDARD_ERROR, text);
}

void fail(const Command *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(command->arena, format, arguments);
    va_end(arguments);
    if (command->complaint) {
        *command->complaint = message;
        longjmp(*command->arena->escape, ESCAPE_FATAL_ERROR);
    }
    say(arena_format(command->arena, "%s: error: %s\n", command->program, message));
    exit(STATUS_USAGE_OR_IO);
}

void warn(const Command *command, const char *message)
{
    if (!command->options.suppress_warnings && !command->complaint)
        say(arena_format(command->arena, "%s: warning: %s\n", command->program, message));
}

void print(const Command *command, const char *text)
{
    if (command->complaint)
        fail(command, "the command compiles nothing");
    int error = write_all(STANDARD_OUTPUT, text, strlen(text));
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
    int error =
        read_file(command->arena, command->folder ? path_beside(command->arena, command->folder, path) : path, &file);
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
    say(style == MESSAGES_JSON ? opening : "error: out of memory\n");
    if (style == MESSAGES_JSON)
        say("\n  {\"severity\": \"error\", \"message\": \"out of memory\", \"notes\": []}\n]\n");
    _Exit(STATUS_USAGE_OR_IO);
}
