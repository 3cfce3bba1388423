/* Copies the template of the manual page from the standard input, and replaces its line @OPTIONS@ with the flags. */
#include "tools/manual/manual.h"

#define SECTION_TITLE(name, title) title,

/* In roff, a plain '-' is a hyphen and no minus sign. */
static void print_line(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    for (; *text; text++)
        printf(*text == '-' ? "\\%c" : "%c", *text);
    puts(after);
}

static void print_section(const ListedFlags *flags, Section section)
{
    static const char *const titles[] = {SECTIONS(SECTION_TITLE)};
    bool has_title = false;
    FOR_EACH(flag, flags) {
        if (flag->section != section)
            continue;
        if (!has_title)
            print_line(".SS ", titles[section], "");
        has_title = true;
        print_line(".TP\n\\fB", flag_synopsis(arena, flag->spellings, flag->value_name), "\\fR");
        print_line("\\&", flag->help, "");
    }
}

void write_page(const ListedFlags *flags)
{
    for (char line[256]; fgets(line, sizeof line, stdin);)
        if (strncmp(line, "@OPTIONS@", strlen("@OPTIONS@")) == 0)
            for (Section section = 0; section < SECTION_COUNT; section++)
                print_section(flags, section);
        else
            fputs(line, stdout);
}
