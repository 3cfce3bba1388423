#include "tools/manual/manual.h"

#define FLAG(section, glslc, glslang, value_name, help, ...) {SECTION_##section, glslc, value_name, help},

int main(int count, char **arguments)
{
    static const ListedFlag rows[] = {ALL_FLAGS};
    static const struct {
        const char *name;
        void (*write)(const ListedFlags *flags);
    } writers[] = {{"man", write_page}, {"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};
    ListedFlags flags = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (*rows[i].spellings && *rows[i].help)
            PUSH(arena, &flags, rows[i]);
    for (size_t i = 0; count == 2 && i < COUNT_OF(writers); i++)
        if (strcmp(arguments[1], writers[i].name) == 0) {
            writers[i].write(&flags);
            return ferror(stdin) || fflush(stdout) != 0;
        }
    fputs("usage: manual man|bash|zsh|fish\n", stderr);
    return 1;
}
