/* Fuzzes linking. A second '#version' in the input begins the second source. Without one, that is the first again: as
 * the next stage, with its inputs and outputs swapped, or as more of the same stage, with its function bodies left out.
 */
#define _GNU_SOURCE
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/judge.h"

static bool is_word_at(const char *text, size_t length, size_t position, const char *word)
{
    size_t end = position + strlen(word);
    return end < length && memcmp(text + position, word, strlen(word)) == 0 && text[end] == ' ' &&
           (!position || isspace((unsigned char)text[position - 1]));
}

static size_t swap_directions(const char *text, size_t length, char *out)
{
    size_t written = 0;
    for (size_t i = 0; i < length;) {
        bool is_in = is_word_at(text, length, i, "in"), is_out = is_word_at(text, length, i, "out");
        if (!is_in && !is_out) {
            out[written++] = text[i++];
            continue;
        }
        for (const char *word = is_in ? "out" : "in"; *word; word++)
            out[written++] = *word;
        i += is_in ? strlen("in") : strlen("out");
    }
    return written;
}

static size_t drop_bodies(const char *text, size_t length, char *out)
{
    size_t written = 0, depth = 0;
    char previous = 0;
    for (size_t i = 0; i < length; i++) {
        if (!depth)
            out[written++] = (char)(text[i] == '{' && previous == ')' ? ';' : text[i]);
        if (text[i] == '{' && (depth || previous == ')'))
            depth++;
        depth -= depth && text[i] == '}';
        previous = (char)(isspace((unsigned char)text[i]) ? previous : text[i]);
    }
    return written;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Sample input;
    if (!read_sample(&input, bytes, size) || !input.length)
        return 0;
    bool is_one_stage = size % 3 == 0;
    const char *stage = input.options.stage;
    const char *other = is_one_stage ? stage : strcmp(stage, "frag") == 0 ? "vert" : "frag";
    char *copy = malloc(2 * input.length);
    glslcc_source sources[] = {{"first", input.source, input.length, stage}, {"second", copy, 0, other}};
    const char *second = memmem(input.source + 1, input.length - 1, "\n#version", strlen("\n#version"));
    if (second) {
        sources[0].length = (size_t)(second - input.source);
        sources[1] = (glslcc_source){"second", second, input.length - sources[0].length, other};
    } else {
        sources[1].length = (is_one_stage ? drop_bodies : swap_directions)(input.source, input.length, copy);
    }
    input.options.relaxed_vulkan = size & 1 && !input.options.opengl;
    input.options.remove_unread_outputs = size & 2;
    input.options.query = size & 4 ? GLSLCC_QUERY : 0;
    glslcc_result result = glslcc_link(sources, 2, &input.options);
    judge_result(&result, &input.options, bytes, size);
    glslcc_release(&result);
    free(copy);
    return 0;
}
