/* Finds the comments on a declaration. The compiler keeps none, so they are read from the text around its name:
 *
 *     // This stands right above the declaration,
 *     // with no empty line between.
 *     layout(location = 0)
 *     in vec3 normal; // This follows it on the name's line,
 *                     // and goes on in the same column.
 */
#include <ctype.h>

#include "clients/server/features/prose.h"
#include "clients/server/features/text.h"

/* A comment is looked for only this far from the name, so that a question takes constant time. */
enum { REACH = 1000, LONGEST_COMMENT = 4000 };

/* Comments on consecutive lines count as one. */
typedef struct {
    uint32_t begin, end;
    bool follows_code;
} Comment;

typedef struct {
    const char *text;
    Text code; /* the text without comments */
    VECTOR(Comment) comments;
} CommentedSource;

/* The number of line ends between the offsets, or -1 if anything but white space is there. */
static int count_line_ends(const char *text, uint32_t begin, uint32_t end)
{
    int count = 0;
    for (; begin < end; begin++) {
        if (!isspace((unsigned char)text[begin]))
            return -1;
        count += is_line_end(text[begin]) && !(text[begin] == '\r' && text[begin + 1] == '\n');
    }
    return count;
}

static bool begins_line(const char *text, uint32_t offset)
{
    while (offset && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
        offset--;
    return !offset || is_line_end(text[offset - 1]);
}

static bool continues(const char *text, const Comment *comment, uint32_t begin)
{
    return count_line_ends(text, comment->end, begin) == 1 &&
           (!comment->follows_code ||
            begin - start_of_line(text, begin) == comment->begin - start_of_line(text, comment->begin));
}

static const CommentedSource *read_comments(Commentary *commentary, const Source *source)
{
    Arena *arena = commentary->analysis->context->arena;
    CommentedSource *read = map_find(&commentary->by_source, (MapKey){source->base, 0});
    if (read)
        return read;
    Stretches stretches = {0};
    read = NEW(arena, CommentedSource);
    *read = (CommentedSource){source->text, blank_comments(arena, source->text, source->length, &stretches)};
    FOR_EACH(stretch, &stretches)
        if (read->comments.count && continues(source->text, &LAST(&read->comments), stretch->begin))
            LAST(&read->comments).end = stretch->end;
        else
            PUSH(arena, &read->comments,
                 (Comment){stretch->begin, stretch->end, !begins_line(source->text, stretch->begin)});
    map_store(arena, &commentary->by_source, (MapKey){source->base, 0}, read);
    return read;
}

static uint32_t count_comments_before(const CommentedSource *source, uint32_t offset)
{
    uint32_t low = 0, high = source->comments.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (source->comments.items[middle].begin < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Whether the line that ends at `end` cannot be part of the declaration below it: it has no code, or is a directive. */
static bool separates_declarations(Text code, uint32_t end)
{
    const char *line = code.items + start_of_line(code.items, end);
    char first = line[strspn(line, " \t")];
    return is_line_end(first) || first == '#';
}

/* The first token of the declaration, or with `stops_at_comma` of the one declarator or parameter. */
static uint32_t start_of_declaration(Text code, uint32_t name, bool stops_at_comma)
{
    uint32_t start = name, depth = 0;
    for (uint32_t at = name; at-- > 0 && name - at < REACH && code.items[start] != '#';) {
        char character = code.items[at];
        bool ends_line = is_line_end(character) && !(character == '\n' && at && code.items[at - 1] == '\r');
        if (strchr(";{}", character) || (!depth && (character == '(' || (character == ',' && stops_at_comma) ||
                                                    (ends_line && separates_declarations(code, at)))))
            break;
        depth += (uint32_t)(character == ')') - (character == '(');
        start = isspace((unsigned char)character) ? start : at;
    }
    return start;
}

static const Comment *comment_above(const CommentedSource *source, uint32_t start)
{
    uint32_t count = count_comments_before(source, start);
    const Comment *comment = count ? &source->comments.items[count - 1] : NULL;
    int lines = comment && start - comment->end < REACH ? count_line_ends(source->text, comment->end, start) : -1;
    return lines == 0 || (lines == 1 && !comment->follows_code) ? comment : NULL;
}

/* It must end the name's line, and no other declaration may come between. After a comma, it is a parameter's and not
 * its function's; after the last parameter, the function's, unless that parameter has a line of its own. */
static const Comment *comment_beside(const CommentedSource *source, uint32_t start, uint32_t name, Commented what)
{
    uint32_t count = count_comments_before(source, name);
    const Comment *comment = count < source->comments.count ? &source->comments.items[count] : NULL;
    if (!comment || comment->begin - name >= REACH)
        return NULL;
    char last = '\0';
    for (const char *next = source->code.items + name; next < source->code.items + comment->begin; next++) {
        if (is_line_end(*next) || (!isspace((unsigned char)*next) && (last == ';' || last == '{')))
            return NULL;
        last = isspace((unsigned char)*next) ? last : *next;
    }
    const char *after = source->code.items + comment->end;
    bool is_in_list = last == ',' || last == '(';
    if (isalpha((unsigned char)after[strspn(after, " \t")]) || (what == COMMENTED_FUNCTION && is_in_list))
        return NULL;
    return what != COMMENTED_PARAMETER || is_in_list || begins_line(source->code.items, start) ? comment : NULL;
}

/* Takes off the marks of a comment, Doxygen's too, and the stars down the side of a long one. */
static Stretch strip_marks(const char *text, Stretch line)
{
    line.begin += (uint32_t)strspn(text + line.begin, " \t");
    bool opens = text[line.begin] == '/' && (text[line.begin + 1] == '/' || text[line.begin + 1] == '*');
    if (opens || text[line.begin] == '*')
        line.begin += (uint32_t)strspn(text + line.begin, "/*!<");
    line.begin += (uint32_t)strspn(text + line.begin, " \t");
    while (line.end > line.begin && isspace((unsigned char)text[line.end - 1]))
        line.end--;
    if (line.end >= line.begin + 2 && memcmp(text + line.end - 2, "*/", 2) == 0)
        for (line.end--; line.end > line.begin && strchr("* \t", text[line.end - 1]);)
            line.end--;
    return line;
}

/* Empty lines and rules of dashes become one empty line. */
static void append_comment(Arena *arena, Text *plain, const char *text, const Comment *comment)
{
    bool is_new_paragraph = true;
    for (uint32_t begin = comment->begin, end; begin < comment->end && plain->count <= LONGEST_COMMENT;
         begin = end + 1) {
        for (end = begin; end < comment->end && !is_line_end(text[end]);)
            end++;
        Stretch line = strip_marks(text, (Stretch){begin, end});
        end += text[end] == '\r' && text[end + 1] == '\n';
        if (line.begin + strspn(text + line.begin, "-=*/#~_ \t") >= line.end) {
            is_new_paragraph = true;
            continue;
        }
        text_format(arena, plain, "%s%.*s",
                    !plain->count      ? ""
                    : is_new_paragraph ? "\n\n"
                                       : "\n",
                    (int)(line.end - line.begin), text + line.begin);
        is_new_paragraph = false;
    }
}

const char *comment_on(Commentary *commentary, Range name, Commented what)
{
    const Analysis *analysis = commentary->analysis;
    if (!name.begin)
        return NULL;
    Arena *arena = analysis->context->arena;
    const Source *file = sheet_at(analysis, name.begin)->source;
    const CommentedSource *source = read_comments(commentary, file);
    uint32_t offset = file_location(&analysis->context->sources, name.begin) - file->base,
             start = start_of_declaration(source->code, offset, true);
    const Comment *above = comment_above(source, start), *beside = comment_beside(source, start, offset, what);
    if (!above && what != COMMENTED_PARAMETER)
        above = comment_above(source, start_of_declaration(source->code, offset, false));
    Text plain = {0};
    if (above)
        append_comment(arena, &plain, source->text, above);
    if (beside)
        append_comment(arena, &plain, source->text, beside);
    return plain.count > LONGEST_COMMENT ? arena_format(arena, "%.*s ...", LONGEST_COMMENT, plain.items) : plain.items;
}
