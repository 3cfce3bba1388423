/* What the program can say about itself, all of it read from the tables that it runs on. */
#include <stdlib.h>

#include "base/availability.h"
#include "driver/command/arguments.h"

enum { HELP_COLUMN = 32 };

static void describe_flag(Arena *arena, Text *text, const Flag *flag)
{
    uint32_t start = text->count;
    text_format(arena, text, "  ");
    for (const char *next = flag->spellings; *next; next++)
        text_append(arena, text, *next == ' ' ? ", " : next, *next == ' ' ? 2 : 1);
    if (flag->value_name)
        text_format(arena, text, "%s%s", flag->form == VALUE_JOINED ? "" : " ", flag->value_name);
    int width = (int)(text->count - start);
    if (width >= HELP_COLUMN - 1) {
        text_format(arena, text, "\n");
        width = 0;
    }
    text_format(arena, text, "%*s%s\n", HELP_COLUMN - width, "", flag->help);
}

static void describe_flags(Arena *arena, Text *text, const Flag *flags)
{
    for (const Flag *flag = flags; flag->spellings; flag++) {
        if (!flag->handle)
            text_format(arena, text, "\n%s:\n", flag->help);
        else if (flag->help)
            describe_flag(arena, text, flag);
    }
}

void exit_with_help(const Command *command, Status status)
{
    const Dialect *dialect = dialect_of(command);
    Text text = {0};
    text_format(command->arena, &text, "Usage: %s [OPTION...] FILE...\n\n%s", command->program, dialect->usage);
    describe_flags(command->arena, &text, dialect->flags);
    describe_flags(command->arena, &text, link_flags);
    describe_flags(command->arena, &text, common_flags);
    print(command, text.items);
    exit((int)status);
}

void print_help(Arguments *arguments, const char *value)
{
    (void)value;
    exit_with_help(arguments->command, STATUS_SUCCESS);
}

void print_extensions(Arguments *arguments, const char *value)
{
    (void)value;
    Text text = {0};
    for (Extension extension = 1; extension < EXTENSION_COUNT; extension++)
        text_format(arguments->arena, &text, "%s\n", extension_name(extension));
    print_and_exit(arguments->command, text.items);
}
