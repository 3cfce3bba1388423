/* Questions to the index: what is in scope at the cursor, and what the names in a document mean. */
#include <stdlib.h>

#include "clients/server/features/describe.h"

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

/* By place, and then by kind, so that a macro comes before whatever it expands to. */
static int compare_mentions(const void *first, const void *second)
{
    const Mention *a = first, *b = second;
    if (a->range.begin != b->range.begin)
        return a->range.begin < b->range.begin ? -1 : 1;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : b->declares - a->declares;
}

void sort_mentions(Mentions *mentions)
{
    if (mentions->count)
        qsort(mentions->items, mentions->count, sizeof(Mention), compare_mentions);
}

Mentions list_written_mentions(const Analysis *analysis)
{
    Mentions written = {0};
    FOR_EACH(mention, &analysis->index->mentions) {
        Range range = written_range(analysis, mention);
        if (is_in_document(analysis, range)) {
            PUSH(analysis->context->arena, &written, settle_mention(*mention));
            LAST(&written).range = range;
            LAST(&written).declares &= declared_range(mention).begin != 0; /* a built-in's first use declares it */
        }
    }
    sort_mentions(&written);
    return written;
}
