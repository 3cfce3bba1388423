#include "clients/server/features/text.h"

#include <ctype.h>

/* Returns where the comment at `start` ends, which is the end of the text if nothing closes it. */
static char *skip_comment(char *start)
{
    if (start[1] == '/')
        return start + strcspn(start, "\r\n");
    char *close = strstr(start + 2, "*/");
    return close ? close + 2 : start + strlen(start);
}

Text blank_comments(Arena *arena, const char *text, uint32_t length, Stretches *comments)
{
    char *copy = arena_string(arena, text, length);
    for (char *next = copy; (next = strpbrk(next, "/\""));) {
        if (*next == '"') {
            next += 1 + strcspn(next + 1, "\"\r\n");
            next += *next == '"';
        } else if (next[1] == '/' || next[1] == '*') {
            char *end = skip_comment(next);
            PUSH(arena, comments, (Stretch){(uint32_t)(next - copy), (uint32_t)(end - copy)});
            next = (char *)memset(next, ' ', (size_t)(end - next)) + (end - next);
        } else {
            next++;
        }
    }
    return (Text){copy, length};
}

Text text_before_cursor(const Analysis *analysis)
{
    const char *source = analysis->sheet->source->text;
    Stretches comments = {0};
    Text text = blank_comments(analysis->context->arena, source, offset_of(analysis, analysis->cursor), &comments);
    if (!comments.count || LAST(&comments).end < text.count)
        return text;
    Stretch last = LAST(&comments);
    bool is_closed = source[last.begin + 1] == '*' && last.end - last.begin >= strlen("/**/") &&
                     memcmp(source + last.end - 2, "*/", 2) == 0;
    return is_closed ? text : (Text){0};
}

int64_t find_open_parenthesis(Text text, uint32_t end, uint32_t *commas)
{
    *commas = 0;
    for (uint32_t depth = 0; end-- > 0 && !strchr(";{}", text.items[end]);) {
        char character = text.items[end];
        if (character == '(' && !depth)
            return end;
        *commas = character == '[' && !depth ? 0 : *commas + (character == ',' && !depth);
        depth += (uint32_t)(character == ')' || character == ']') - (depth && (character == '(' || character == '['));
    }
    return -1;
}

const char *word_before(Arena *arena, Text text, uint32_t *end)
{
    while (*end && isspace((unsigned char)text.items[*end - 1]))
        --*end;
    uint32_t last = *end;
    while (*end && (isalnum((unsigned char)text.items[*end - 1]) || text.items[*end - 1] == '_'))
        --*end;
    return arena_string(arena, text.items + *end, last - *end);
}

uint32_t start_of_line(const char *text, uint32_t offset)
{
    while (offset && !is_line_end(text[offset - 1]))
        offset--;
    return offset;
}

/* The first column is past any byte order mark. */
Ruler start_ruler(const Analysis *analysis)
{
    const Source *source = analysis->sheet->source;
    return (Ruler){analysis->server->encoding, source->text,
                   .character = need_number(analysis->server, json_position(analysis, source->base), "character")};
}

void advance_ruler(Ruler *ruler, size_t offset)
{
    ASSERT(offset >= ruler->offset);
    size_t counted = ruler->offset;
    for (; ruler->offset < offset; ruler->offset++) {
        const char *next = ruler->text + ruler->offset;
        if (*next == '\n' || (*next == '\r' && next[1] != '\n')) {
            ruler->line++;
            ruler->character = 0;
            counted = ruler->offset + 1;
        }
    }
    ruler->character += count_units(ruler->encoding, ruler->text + counted, offset - counted);
}

JsonValue *measure_position(Ruler *ruler, size_t offset)
{
    advance_ruler(ruler, offset);
    return json_pack("{line: %zu, character: %zu}", ruler->line, ruler->character);
}

JsonValue *measure_range(Ruler *ruler, size_t begin, size_t end)
{
    JsonValue *start = measure_position(ruler, begin);
    return json_pack("{start: %p, end: %p}", start, measure_position(ruler, end));
}
