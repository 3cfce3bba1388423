/* Line continuations are removed before flex sees the text (GLSL 4.60, 3.1), so that no rule needs to know of them. */
#include "lexer/scanner.h"

/* Two zeros are flex's mark for the end of a buffer, and run.c reads eight bytes at a time. */
enum { PADDING = 8 };

static uint32_t newline_length(const char *text, const char *end)
{
    if (text == end || (*text != '\n' && *text != '\r'))
        return 0;
    return text[0] == '\r' && text + 1 < end && text[1] == '\n' ? 2 : 1;
}

/* memchr, but as fast with every C library: compilers turn the inner loop into a few vector instructions. */
static const char *find_backslash(const char *text, const char *end)
{
    enum { BLOCK = 128 };
    for (; end - text >= BLOCK; text += BLOCK) {
        unsigned char found = 0;
        for (int i = 0; i < BLOCK; i++)
            found |= text[i] == '\\';
        if (found)
            break;
    }
    return memchr(text, '\\', (size_t)(end - text));
}

void open_scanner(Scanner *scanner, Context *context, const char *text, uint32_t length, Location base)
{
    char *buffer = arena_reserve(context->syntax_arena, length + PADDING);
    *scanner = (Scanner){.context = context, .base = base, .buffer = buffer};
    const char *end = text + length;
    char *out = scanner->buffer;
    uint32_t shift = 0;
    for (const char *backslash; (backslash = find_backslash(text, end));) {
        uint32_t newline = newline_length(backslash + 1, end);
        size_t kept = (size_t)(backslash - text) + !newline;
        memcpy(out, text, kept);
        out += kept;
        text = backslash + 1 + newline;
        if (newline) {
            shift += 1 + newline;
            PUSH(context->arena, &scanner->splices, (Splice){(uint32_t)(out - scanner->buffer), shift});
        }
    }
    memcpy(out, text, (size_t)(end - text));
    out += end - text;
    memset(out, 0, PADDING);
    start_flex(scanner, (size_t)(out - scanner->buffer) + 2);
}
