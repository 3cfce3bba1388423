/* Copies the template of the manual page from the standard input, and replaces its line @OPTIONS@ with the flags of
 * glslc's dialect. */
#include <stdio.h>

#include "driver/command/flag.h"
#include "driver/command/flag_table.h"
#include "tools/generate/common.h"

#define SECTION_TITLE(name, title) title,
#define FLAG(section, glslc, glslang, value_name, help, ...) {SECTION_##section, glslc, value_name, help},

static const char *const titles[] = {SECTIONS(SECTION_TITLE)};
static const struct {
    Section section;
    const char *spellings, *value_name, *help;
} flags[] = {ALL_FLAGS};

/* In roff, a plain '-' is a hyphen and no minus sign. */
static void print_line(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    for (; *text; text++)
        printf(*text == '-' ? "\\%c" : "%c", *text);
    puts(after);
}

static void print_section(Section section)
{
    bool has_title = false;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].section != section || !*flags[i].spellings || !*flags[i].help)
            continue;
        if (!has_title)
            print_line(".SS ", titles[section], "");
        has_title = true;
        print_line(".TP\n\\fB", flag_synopsis(arena, flags[i].spellings, flags[i].value_name), "\\fR");
        print_line("\\&", flags[i].help, "");
    }
}

int main(void)
{
    for (char line[256]; fgets(line, sizeof line, stdin);)
        if (strncmp(line, "@OPTIONS@", strlen("@OPTIONS@")) == 0)
            for (Section section = 0; section < SECTION_COUNT; section++)
                print_section(section);
        else
            fputs(line, stdout);
    return ferror(stdin) || fflush(stdout) != 0;
}
