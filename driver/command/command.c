#include "driver/command/command.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/source.h"
#include "driver/allocator.h"

static bool is_progress_shown; /* only the main thread prints */

void say_to(int stream, const char *text)
{
    if (!text)
        return;
    erase_progress();
    (void)write_all(stream, text, strlen(text));
}

void say(const char *text)
{
    say_to(STANDARD_ERROR, text);
}

bool is_terminal(void)
{
    const char *terminal = getenv("TERM");
    return prepare_colour() && !(terminal && strcmp(terminal, "dumb") == 0);
}

void show_progress(const char *format, ...)
{
    char text[80]; /* a line that wrapped could not be erased */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    say(text);
    is_progress_shown = true;
}

void erase_progress(void)
{
    static const char erase_line[] = "\r\033[K";
    if (is_progress_shown)
        (void)write_all(STANDARD_ERROR, erase_line, strlen(erase_line));
    is_progress_shown = false;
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

void require_plain_text(const Command *command, const char *path, const char *text, size_t length)
{
    if (memchr(text, '\0', length))
        fail(command, "'%s' is not plain text: if it is UTF-16, save it as UTF-8", path);
}

File read_settings_file(Command *command, const char *path)
{
    File file;
    int error =
        read_file(command->arena, command->folder ? path_beside(command->arena, command->folder, path) : path, &file);
    if (error)
        fail(command, "cannot read '%s': %s", path, strerror(error));
    PUSH(command->arena, &command->protected_files, file.identity);
    require_plain_text(command, path, file.text.items, file.text.count);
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

void exit_out_of_memory(MessageStyle style)
{
    say(style == MESSAGES_JSON ? "[" OUT_OF_MEMORY_IN_JSON "\n]\n" : "error: out of memory\n");
    _Exit(STATUS_USAGE_OR_IO);
}
