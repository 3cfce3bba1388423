/* What the program can say about itself, all of it read from the tables that it runs on. */
#include <stdlib.h>

#include "base/availability.h"
#include "driver/command/arguments.h"

enum { SYNOPSIS_WIDTH = 30 };

#define SECTION_TITLE(name, title) title,

static void describe_section(const Command *command, Text *text, Section section)
{
    static const char *const titles[] = {SECTIONS(SECTION_TITLE)};
    Arena *arena = command->arena;
    uint32_t start = text->count;
    for (const Flag *flag = all_flags; flag < all_flags + flag_count; flag++) {
        if (flag->section != section || !*flag->help || !*spellings_of(command, flag))
            continue;
        if (text->count == start)
            text_format(arena, text, "\n%s:\n", titles[section]);
        const char *synopsis = flag_synopsis(arena, spellings_of(command, flag), flag->value_name);
        if (strlen(synopsis) < SYNOPSIS_WIDTH - 1)
            text_format(arena, text, "  %-*s%s\n", SYNOPSIS_WIDTH, synopsis, flag->help);
        else
            text_format(arena, text, "  %s\n  %*s%s\n", synopsis, SYNOPSIS_WIDTH, "", flag->help);
    }
}

void exit_with_help(const Command *command, Status status)
{
    const Dialect *dialect = dialect_of(command);
    Text text = {0};
    text_format(command->arena, &text, "Usage: %s [OPTION...] FILE...\n\n%s", command->program, dialect->usage);
    for (Section section = 0; section < SECTION_COUNT; section++)
        describe_section(command, &text, section);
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
