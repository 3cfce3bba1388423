/* Formatting, by clang-format. That takes a shader for C++, so its answer is not trusted: the edits change only white
 * space. They also undo what it gets wrong in GLSL. It splits '^^', moves a block's instance name to a line of its own,
 * and continues long directives with backslashes, which old versions lack. */
#include <ctype.h>

#include "clients/server/features/features.h"
#include "clients/server/features/text.h"

bool has_clang_format(Server *server)
{
    Child child = {(const char *const[]){"clang-format", "--version", NULL}};
    return !run_child(&server->arena, &child) && child.succeeded;
}

static bool has_style_file(Arena *arena, const char *path)
{
    FileStatus status;
    for (size_t length = strlen(path); length > 0; length--)
        if (is_separator(path[length - 1]) &&
            (!examine_path(arena_format(arena, "%.*s.clang-format", (int)length, path), &status) ||
             !examine_path(arena_format(arena, "%.*s_clang-format", (int)length, path), &status)))
            return true;
    return false;
}

/* The project's own style, or else the editor's indentation; but never what would change more than white space. */
static const char *choose_style(Server *server, const Document *document, const JsonValue *parameters)
{
    const char *style = "BasedOnStyle: InheritParentConfig";
    if (!has_style_file(&server->arena, document->path)) {
        size_t width = need_number(server, parameters, "options.tabSize");
        style = arena_format(
            &server->arena, "BasedOnStyle: LLVM, ColumnLimit: 120, IndentWidth: %zu, TabWidth: %zu, UseTab: %s", width,
            width, json_is(find_value(parameters, "options.insertSpaces"), JSON_FALSE) ? "ForIndentation" : "Never");
    }
    return arena_format(&server->arena,
                        "--style={%s, SortIncludes: false, BreakStringLiterals: false, ReflowComments: false}", style);
}

static Text run_clang_format(Server *server, const Document *document, const JsonValue *parameters)
{
    Arena *arena = &server->arena;
    const JsonValue *range = find_value(parameters, "range");
    /* The file's own suffix could name another language: a compute shader's .cs would be C#. The project's style may
     * have keys of a newer clang-format. */
    const char *words[] = {"clang-format",
                           "--Wno-error=unknown",
                           arena_format(arena, "--assume-filename=%s.cpp", document->path),
                           choose_style(server, document, parameters),
                           NULL,
                           NULL,
                           NULL};
    if (range) {
        size_t begin = offset_of_position(server, document->text, document->length, find_value(range, "start")),
               end = offset_of_position(server, document->text, document->length, find_value(range, "end"));
        if (begin >= document->length)
            return (Text){document->text, (uint32_t)document->length};
        words[4] = arena_format(arena, "--offset=%zu", begin);
        words[5] = arena_format(arena, "--length=%zu", end > begin ? end - begin : 0);
    }
    Child child = {words, .input = document->text, .input_size = document->length};
    int error = run_child(arena, &child);
    if (error)
        refuse(server, ERROR_CODE_REQUEST_FAILED, "cannot run clang-format: %s", strerror(error));
    if (!child.succeeded)
        refuse(server, ERROR_CODE_REQUEST_FAILED, "clang-format failed: %s",
               child.errors.count ? child.errors.items : "");
    text_append(arena, &child.output, "", 0);
    return child.output;
}

/* The length of the white space at the start, with the backslashes that continue a macro's lines. */
static uint32_t gap_length(const char *text)
{
    uint32_t length = 0;
    while (isspace((unsigned char)text[length]) || (text[length] == '\\' && is_line_end(text[length + 1])))
        length++;
    return length;
}

/* Whether the text is a name and then ';' or '[', as the instance of a block is. */
static bool begins_instance_name(const char *text)
{
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return end > text && (end[gap_length(end)] == ';' || end[gap_length(end)] == '[');
}

/* What replaces the white space `old` of the text, where clang-format has put `gap`. It writes 'a ^ ^b' for 'a ^^ b',
 * so `has_split_xor` carries that over to the next gap. */
static Text mend_gap(const char *text, Stretch old, Text gap, bool *has_split_xor)
{
    const char *own = text + old.begin;
    bool follows_xor = *has_split_xor;
    *has_split_xor = old.begin && own[-1] == '^' && *own == '^' && gap.count;
    if (*has_split_xor)
        return (Text){"", 0};
    if (!gap.count)
        return follows_xor ? (Text){" ", 1} : gap;
    bool is_changed = gap.count != old.end - old.begin || memcmp(own, gap.items, gap.count) != 0,
         displaces_instance =
             old.begin && own[-1] == '}' && is_line_end(LAST(&gap)) && begins_instance_name(text + old.end),
         adds_continuation = memchr(gap.items, '\\', gap.count) && !memchr(own, '\\', old.end - old.begin);
    return (is_changed && displaces_instance) || adds_continuation ? (Text){" ", 1} : gap;
}

/* Reads both texts in step, and makes an edit for each stretch of white space that differs. */
JsonValue *format_document(Server *server, const JsonValue *parameters)
{
    const Document *document = need_document(server, parameters);
    const char *text = document->text;
    char *formatted = run_clang_format(server, document, parameters).items;
    Ruler ruler = {server->encoding, text};
    JsonValue *edits = json_array();
    bool has_split_xor = false;
    for (uint32_t at = 0; at <= document->length; at++, formatted++) {
        Stretch old = {at, at + gap_length(text + at)};
        Text gap = {formatted, gap_length(formatted)};
        at = old.end;
        formatted += gap.count;
        if (text[at] != *formatted || (!text[at] && at < document->length)) {
            advance_ruler(&ruler, at);
            refuse(server, ERROR_CODE_REQUEST_FAILED, "clang-format would change more than white space on line %zu",
                   ruler.line + 1);
        }
        gap = mend_gap(text, old, gap, &has_split_xor);
        if (gap.count != old.end - old.begin || memcmp(text + old.begin, gap.items, gap.count) != 0)
            json_append(edits, json_pack("{range: %p, newText: %s}", measure_range(&ruler, old.begin, old.end),
                                         arena_string(&server->arena, gap.items, gap.count)));
    }
    return edits;
}
