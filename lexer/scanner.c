/* Flex writes to its buffer, so it gets a copy of the text. That copy is a window of a few whole lines, which moves
 * along the source: it stays in the cache, and text that is jumped over is never copied. Line continuations are removed
 * on the way (GLSL 4.60, 3.1), so that no rule needs to know of them. */
#include "lexer/scanner.h"

/* Two zeros are flex's mark for the end of a buffer, and run.c reads eight bytes at a time. */
enum { PADDING = 8 };

/* The least that a window holds, unless the text ends sooner. It is small in test builds, so that short shaders move it
 * too. */
enum { WINDOW_BYTES = HAS_ASSERTIONS ? 48 : 4096 };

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

/* A window ends after a line feed that is no part of a continuation, so only a comment can go on into the next. */
static const char *end_of_window(const char *start, const char *end)
{
    if (end - start <= WINDOW_BYTES)
        return end;
    for (const char *feed = start + WINDOW_BYTES; (feed = memchr(feed, '\n', (size_t)(end - feed))); feed++)
        if (feed[feed[-1] == '\r' ? -2 : -1] != '\\')
            return feed + 1;
    return end;
}

void move_window(Scanner *scanner, uint32_t offset)
{
    const char *text = scanner->text + offset, *end = end_of_window(text, scanner->text + scanner->length);
    size_t size = (size_t)(end - text) + PADDING;
    if (size > scanner->capacity) {
        scanner->capacity = size + (end < scanner->text + scanner->length ? size / 4 : 0);
        scanner->buffer = arena_reserve(scanner->context->syntax_arena, scanner->capacity);
    }
    scanner->window_end = (uint32_t)(end - scanner->text);
    scanner->splices.count = scanner->next_splice = 0;
    uint32_t shift = scanner->shift = offset;
    char *out = scanner->buffer;
    for (const char *backslash; (backslash = find_backslash(text, end));) {
        uint32_t newline = newline_length(backslash + 1, end);
        size_t kept = (size_t)(backslash - text) + !newline;
        memcpy(out, text, kept);
        out += kept;
        text = backslash + 1 + newline;
        if (newline) {
            shift += 1 + newline;
            PUSH(scanner->context->arena, &scanner->splices, (Splice){(uint32_t)(out - scanner->buffer), shift});
        }
    }
    memcpy(out, text, (size_t)(end - text));
    scanner->buffer_end = out + (end - text);
    memset(scanner->buffer_end, 0, PADDING);
    restart_flex(scanner);
}

void open_scanner(Scanner *scanner, Context *context, const char *text, uint32_t length, Location base)
{
    *scanner = (Scanner){.context = context, .text = text, .length = length, .base = base};
    move_window(scanner, 0);
}

uint32_t scanner_offset(Scanner *scanner)
{
    return scanner_location(scanner, pause_scanner(scanner)) - scanner->base;
}

void skip_to_offset(Scanner *scanner, uint32_t offset)
{
    if (offset < scanner->window_end && scanner->next_splice == scanner->splices.count) {
        pause_scanner(scanner);
        resume_scanner(scanner, scanner->buffer + (offset - scanner->shift));
    } else {
        move_window(scanner, offset);
    }
}
