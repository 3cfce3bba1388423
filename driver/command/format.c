/* A module as text for a C compiler, in each shape that the peers write. */
#include "driver/command/job.h"

#define COMMENT "\t// glslcc " GLSLCC_VERSION "\n"

typedef struct {
    const char *opening, *indent, *closing;
    size_t words_in_line;
} Shape;

static const Shape shapes[] = {
    [FORMAT_NUMBERS] = {"", "", "\n", 4},
    [FORMAT_INITIALIZER] = {"{", "", "}\n", 4},
    [FORMAT_HEXADECIMAL] = {COMMENT, "\t", "\n", 8},
    [FORMAT_HEADER] = {COMMENT "\t #pragma once\n", "\t", "\n};\n", 8},
};

enum { WORD_CHARACTERS = sizeof "0x00000000" - 1 };

/* printf would take longer over a module than the compiler does. Each of these returns the end of what it wrote. */
static char *put_word(char *out, uint32_t word)
{
    *out++ = '0';
    *out++ = 'x';
    for (int shift = 28; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[word >> shift & 15];
    return out;
}

static char *put_line(char *out, const char *indent, const uint32_t *words, size_t count)
{
    while (*indent)
        *out++ = *indent++;
    for (size_t i = 0; i < count; i++) {
        out = put_word(out, words[i]);
        *out++ = ',';
    }
    *out++ = '\n';
    return out;
}

Bytes format_module(Job *job, const glslcc_module *module)
{
    const Command *command = job->command;

    if (command->format == FORMAT_BINARY)
        return (Bytes){module->words, module->word_count * sizeof(uint32_t)};

    Arena *arena = &job->arena;
    const Shape *shape = &shapes[command->format];
    Text text = {0};
    text_format(arena, &text, "%s", shape->opening);
    if (command->format == FORMAT_HEADER)
        text_format(arena, &text, "const uint32_t %s[] = {\n", command->variable_name);
    size_t count = module->word_count, in_line = shape->words_in_line;
    RESERVE(arena, &text,
            count * (WORD_CHARACTERS + 1) + (count / in_line + 1) * (strlen(shape->indent) + 1) +
                strlen(shape->closing));
    char *out = text.items + text.count;
    for (size_t i = 0; i < count; i += in_line)
        out = put_line(out, shape->indent, module->words + i, count - i < in_line ? count - i : in_line);
    text.count = (uint32_t)(out - text.items) - (count ? strlen(",\n") : 0); /* the last word has neither */
    text_format(arena, &text, "%s", shape->closing);
    return bytes_of(text);
}
