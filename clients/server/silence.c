#include "clients/server/silence.h"

/* Whether a block comment reaches into the text from before it, or out of it. */
static bool splits_comment(const char *text)
{
    for (;;) {
        const char *open = strstr(text, "/*"), *close = strstr(text, "*/");
        if (!open || !close || close < open)
            return open || close;
        text = close + 2;
    }
}

static bool is_continued(const char *text, const char *newline)
{
    newline -= newline > text && newline[-1] == '\r';
    return newline > text && newline[-1] == '\\';
}

/* Only the warning's first line matters, together with those that a backslash joins to it. */
const char *silenced_lines(const Analysis *analysis, const Diagnostic *diagnostic, const char *line_ending,
                           Range *lines)
{
    if (!diagnostic->name)
        return NULL;
    Arena *arena = &analysis->server->arena;
    const Source *source = analysis->sheet->source;
    const char *text = source->text, *limit = text + source->length;
    const char *begin = text_at(analysis->sheet, shown_range(analysis, diagnostic).begin), *end = begin;
    while (begin > text && (begin[-1] != '\n' || is_continued(text, begin - 1)))
        begin--;
    while (end < limit && (*end != '\n' || is_continued(text, end)))
        end++;
    end -= end > begin && end[-1] == '\r';
    const char *old = arena_string(arena, begin, (size_t)(end - begin));
    if (splits_comment(old))
        return NULL;
    *lines = (Range){source->base + (Location)(begin - text), source->base + (Location)(end - text)};
    return arena_format(arena, "#pragma glslcc ignore(%s)%s%s%s#pragma glslcc restore(%s)", diagnostic->name,
                        line_ending, old, line_ending, diagnostic->name);
}
