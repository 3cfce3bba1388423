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

/* printf would take longer over a module than the compiler does. */
static void append_word(Arena *arena, Text *text, uint32_t word)
{
    char digits[] = "0x00000000";
    for (char *digit = digits + strlen(digits) - 1; word; word >>= 4)
        *digit-- = "0123456789abcdef"[word & 15];
    text_append(arena, text, digits, sizeof digits - 1);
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
    for (size_t i = 0; i < module->word_count; i++) {
        if (i % shape->words_in_line == 0)
            text_format(arena, &text, "%s%s", i ? ",\n" : "", shape->indent);
        else
            text_append(arena, &text, ",", 1);
        append_word(arena, &text, module->words[i]);
    }
    text_format(arena, &text, "%s", shape->closing);
    return bytes_of(text);
}
