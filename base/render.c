#include "base/render.h"

/* Generated shaders have lines of any length; only a window around the caret is quoted. */
enum { WINDOW_BEFORE = 100, WINDOW_WIDTH = 200 };

static const struct {
    char word[8], colour[8];
} severities[] = {
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
};

static void append_coloured(Arena *arena, Text *out, const char *colour, const char *text)
{
    text_format(arena, out, "%s%s%s", colour, text, *colour ? "\033[0m" : "");
}

/* The length of the UTF-8 character that begins the text, or 0 if it is malformed or is a control character. */
static size_t printable_length(const char *text, size_t room)
{
    unsigned char first = (unsigned char)text[0];
    if (first < 0x80)
        return first >= ' ' && first != 0x7f;
    size_t length = first < 0xc2 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : first < 0xf5 ? 4 : 0;
    for (size_t i = 1; i < length; i++)
        if (i >= room || ((unsigned char)text[i] & 0xc0) != 0x80)
            return 0;
    return first == 0xc2 && (unsigned char)text[1] < 0xa0 ? 0 : length;
}

/* Replaces control characters and malformed UTF-8, so that source text cannot send escape sequences to the terminal. */
static void append_printable(Arena *arena, Text *out, const char *text, size_t length)
{
    for (size_t i = 0, size; i < length; i += size ? size : 1) {
        size = printable_length(text + i, length - i);
        text_append(arena, out, size ? text + i : text[i] == '\t' ? " " : "?", size ? size : 1);
    }
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static void render_excerpt(Context *context, Text *out, const Diagnostic *diagnostic, Position position,
                           const char *colour)
{
    Arena *arena = context->arena;
    Range range = file_range(&context->sources, diagnostic->range);
    uint32_t caret = position.column - 1 < position.line_length ? position.column - 1 : position.line_length;
    uint32_t first = caret > WINDOW_BEFORE ? caret - WINDOW_BEFORE : 0;
    uint32_t last = position.line_length - first > WINDOW_WIDTH ? first + WINDOW_WIDTH : position.line_length;
    uint32_t range_end = range.end > range.begin ? caret + (range.end - range.begin) : caret;

    text_format(arena, out, "%5u | ", position.line);
    append_printable(arena, out, position.line_text + first, last - first);
    text_format(arena, out, "\n      | ");
    for (uint32_t i = first; i < caret; i++)
        if (!continues_character(position.line_text[i]))
            text_append(arena, out, " ", 1);

    Text underline = {0};
    text_append(arena, &underline, "^", 1);
    for (uint32_t i = caret + 1; i < range_end && i < last; i++)
        if (!continues_character(position.line_text[i]))
            text_append(arena, &underline, "~", 1);
    if (diagnostic->label) {
        text_append(arena, &underline, " ", 1);
        append_printable(arena, &underline, diagnostic->label, strlen(diagnostic->label));
    }
    append_coloured(arena, out, colour, underline.items);
    text_append(arena, out, "\n", 1);
}

void render_diagnostic(Context *context, Text *out, const Diagnostic *diagnostic, const char *main_path, bool colour)
{
    Arena *arena = context->arena;
    for (; diagnostic; diagnostic = diagnostic->note) {
        const char *severity_colour = colour ? severities[diagnostic->severity].colour : "";
        Position position = {0};
        if (diagnostic->range.begin) {
            position = position_at(arena, &context->sources, diagnostic->range.begin);
            append_printable(arena, out, position.path, strlen(position.path));
            text_format(arena, out, ":%u:%u: ", position.line, position.column);
        } else if (diagnostic->severity != SEVERITY_NOTE) {
            append_printable(arena, out, main_path, strlen(main_path));
            text_append(arena, out, ": ", 2);
        }
        append_coloured(arena, out, severity_colour, severities[diagnostic->severity].word);
        text_append(arena, out, ": ", 2);
        append_printable(arena, out, diagnostic->message, strlen(diagnostic->message));
        if (diagnostic->name)
            text_format(arena, out, " [-W%s]", diagnostic->name);
        text_append(arena, out, "\n", 1);
        if (diagnostic->range.begin)
            render_excerpt(context, out, diagnostic, position, severity_colour);
    }
}
