/* What is in scope at the cursor, and what the text just before it is in the middle of. */
#include <ctype.h>

#include "clients/server/describe.h"

bool is_visible(const Analysis *analysis, const Visibility *visibility)
{
    uint64_t order = reading_order(&analysis->context->sources, analysis->cursor);
    return visibility->symbol->kind != SYMBOL_ERROR && visibility->symbol->kind != SYMBOL_BLOCK &&
           visibility->from < order && order <= visibility->until;
}

const Symbol *symbol_at_cursor(const Analysis *analysis, const Name *name)
{
    for (uint32_t i = analysis->index->symbols.count; i-- > 0;)
        if (analysis->index->symbols.items[i].symbol->name == name &&
            is_visible(analysis, &analysis->index->symbols.items[i]))
            return analysis->index->symbols.items[i].symbol;
    return NULL;
}

Map macros_at_cursor(const Analysis *analysis)
{
    Context *context = analysis->context;
    Map latest = {0};
    uint64_t order = reading_order(&context->sources, analysis->cursor);
    FOR_EACH(mention, &analysis->index->mentions)
        if (mention->kind == MENTION_MACRO && mention->range.begin &&
            reading_order(&context->sources, mention->range.begin) < order)
            map_store(context->arena, &latest, (MapKey){mention->name->id, 0}, mention);
    return latest;
}

/* A comment that is still open at the cursor leaves the text with no items. */
Text text_before_cursor(const Analysis *analysis)
{
    const Source *source = analysis->sheet->source;
    uint32_t length = analysis->cursor - source->base;
    char *text = arena_string(analysis->context->arena, source->text, length);
    for (char *next = text; (next = strchr(next, '/'));) {
        char *end = next[1] == '/' ? strpbrk(next, "\r\n") : next[1] == '*' ? strstr(next + 2, "*/") : next;
        if (!end)
            return (Text){0};
        if (end > next)
            memset(next, ' ', (size_t)(end - next) + (*end == '*' ? 2 : 0));
        next = end + 1;
    }
    return (Text){text, length};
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
