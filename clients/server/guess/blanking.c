/* Blanks out what a host takes from a file before it compiles that, so that every other place stays where it is.
 *
 * Some engines keep the stages of a program in one file, and split it at marks of their own:
 *
 *     #type vertex      #shader fragment      #pragma stage compute      #[vertex]
 *
 * Each section is a shader by itself, together with the text before the first mark. */
#include "clients/server/guess/guess.h"

Text cut_section(Arena *arena, Text text, uint32_t section)
{
    Text cut = {arena_string(arena, text.items, text.count), text.count};
    Tokenizer tokenizer = start_tokenizer(text.items, text.count);
    const char *mark = NULL, *body = NULL; /* of the section at hand */
    for (uint32_t index = 0;;) {
        RawToken token = next_raw_token(&tokenizer);
        if (token.kind && (token.kind != RAW_DIRECTIVE || !stage_of_mark(arena, token, tokenizer)))
            continue;
        const char *next = token.text;
        while (token.kind && *next != '#')
            next--;
        for (const char *end = mark && index++ == section ? body : next; mark && mark < end; mark++)
            if (*mark != '\n' && *mark != '\r')
                cut.items[mark - text.items] = ' ';
        if (!token.kind)
            return cut;
        mark = next;
        body = next + strcspn(next, "\r\n");
    }
}

uint32_t section_at(Server *server, const Document *document, size_t offset)
{
    uint32_t marks = 0;
    if (!file_at(server, document->path)->survey.section_count)
        return 0;
    Tokenizer tokenizer = start_tokenizer(document->text, document->length);
    for (RawToken token; (token = next_raw_token(&tokenizer)).kind && token.text <= document->text + offset;)
        marks += token.kind == RAW_DIRECTIVE && stage_of_mark(&server->arena, token, tokenizer);
    return marks ? marks - 1 : 0;
}

static bool begins_line(Text text, RawToken token)
{
    const char *before = token.text;
    while (before > text.items && (before[-1] == ' ' || before[-1] == '\t'))
        before--;
    return before == text.items || before[-1] == '\n';
}

/* Others fill in templates. `${COUNT}` and `@COUNT` become the name COUNT, which is then the host's to supply. One
 * stray '@' is more likely a slip of the finger, so that form counts only if another file has it too. */
Text blank_placeholders(Analysis *analysis, const WorkspaceFile *file, Text text)
{
    if (analysis->recipe.is_complete || !spells(file, PLACEHOLDER) ||
        (!file->survey.has_braced_placeholder && files_spelling(analysis->server, PLACEHOLDER).count < 2))
        return text;
    Text plain = {arena_string(&analysis->job.arena, text.items, text.count), text.count};
    Tokenizer tokenizer = start_tokenizer(text.items, text.count);
    for (RawToken token; (token = next_raw_token(&tokenizer)).kind;) {
        size_t length = placeholder_length(token);
        if (!length)
            continue;
        size_t rest = strcspn(token.text, "\r\n");
        bool is_alone = length + strspn(token.text + length, " \t") == rest;
        if (begins_line(text, token) && (is_alone || *token.text == '@')) { /* whole declarations, or a directive */
            memset(plain.items + (token.text - text.items), ' ', rest);
            tokenizer.next = token.text + rest;
            analysis->assessment.has_unread_text |= is_alone && *token.text == '$';
            continue;
        }
        char *copy = memset(plain.items + (token.text - text.items), ' ', length);
        RawToken name = peek_raw_token((Tokenizer){token.text + 1 + (token.text[1] == '{'), token.text + length});
        memcpy(copy + (name.text - token.text), name.text, name.kind == RAW_WORD ? name.length : 0);
    }
    return plain;
}
