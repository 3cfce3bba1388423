/* Some engines keep the stages of a program in one file, and split it at marks of their own:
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
            cut.items[mark - text.items] = *mark == '\n' || *mark == '\r' ? *mark : ' ';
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
