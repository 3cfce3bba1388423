#include "base/source.h"

#include "base/bytes.h"

/* A binary search. It declares `found` as the last index below `count` whose `key` is at most `wanted`. `key` is an
 * expression in the index `probe`. */
#define FIND_LAST_AT_MOST(found, count, key, wanted)                                                                   \
    uint32_t found = 0;                                                                                                \
    for (uint32_t above = (count); above - (found) > 1;) {                                                             \
        uint32_t probe = (found) + (above - (found)) / 2;                                                              \
        *((key) <= (wanted) ? &(found) : &above) = probe;                                                              \
    }

Source *add_source(Arena *arena, SourceTable *table, const char *path, const char *text, uint32_t length)
{
    Source *source = NEW(arena, Source);
    *source =
        (Source){.path = path, .text = text, .length = length, .base = table->file_space + 1, .input = table->input};
    table->file_space += length + 2; /* the end of the file is a location too */
    ASSERT(table->file_space < FIRST_MACRO_LOCATION);
    PUSH(arena, &table->files, source);
    return source;
}

void add_mark(Arena *arena, SourceTable *table, Source *source, Mark mark)
{
    ASSERT(!source->marks.count || LAST(&source->marks).location <= mark.location);
    mark.order = table->mark_count++;
    PUSH(arena, &source->marks, mark);
    if (!table->recent)
        table->recent = NEW_ARRAY(arena, MarkSpan, 2);
    table->recent[0].length = table->recent[1].length = 0;
}

const Expansion *expansion_at(const SourceTable *table, Location location)
{
    if (location < FIRST_MACRO_LOCATION)
        return NULL;
    FIND_LAST_AT_MOST(index, table->expansions.count, table->expansions.items[probe].base, location);
    return &table->expansions.items[index];
}

Location file_location(const SourceTable *table, Location location)
{
    ASSERT(location);
    return location < FIRST_MACRO_LOCATION ? location : expansion_at(table, location)->file_use.begin;
}

Range file_range(const SourceTable *table, Range range)
{
    if (range.end > FIRST_MACRO_LOCATION)
        range.end = expansion_at(table, range.end - 1)->file_use.end;
    return (Range){file_location(table, range.begin), range.end};
}

Source *source_at(const SourceTable *table, Location location)
{
    location = file_location(table, location);
    FIND_LAST_AT_MOST(index, table->files.count, table->files.items[probe]->base, location);
    ASSERT(location - table->files.items[index]->base <= table->files.items[index]->length + 1);
    return table->files.items[index];
}

Range expansion_span(const SourceTable *table, const Expansion *expansion)
{
    bool is_last = expansion == &LAST(&table->expansions);
    return (Range){expansion->base, is_last ? FIRST_MACRO_LOCATION + table->macro_space : expansion[1].base};
}

static const Mark *search_expansion_mark(const SourceTable *table, Location location)
{
    const Expansion *expansion = expansion_at(table, location);
    const Mark *mark = mark_at(table, expansion->file_use.begin);
    Range span = expansion_span(table, expansion);
    table->recent[1] = (MarkSpan){span.begin, span.end - span.begin, mark};
    return mark;
}

const Mark *search_mark(const SourceTable *table, Location location)
{
    if (location >= FIRST_MACRO_LOCATION)
        return search_expansion_mark(table, location);
    const Source *source = source_at(table, location);
    FIND_LAST_AT_MOST(index, source->marks.count, source->marks.items[probe].location, location);
    const Mark *mark = &source->marks.items[index];
    Location end = mark < &LAST(&source->marks) ? mark[1].location : source->base + source->length + 1;
    if (mark->location < end)
        table->recent[0] = (MarkSpan){mark->location, end - mark->location, mark};
    return mark;
}

uint64_t reading_order(const SourceTable *table, Location location)
{
    location = file_location(table, location);
    return (uint64_t)mark_at(table, location)->order << 32 | location;
}

/* GLSL 4.60, 3.1: a line ends with CR, LF or the two together. */
static void find_line_starts(Arena *arena, Source *source)
{
    PUSH(arena, &source->line_starts, 0);
    for (uint32_t i = 0; i < source->length; i++) {
        while (i + 8 < source->length && !has_byte_below(eight_bytes(source->text + i), '\r' + 1))
            i += 8;
        char character = source->text[i];
        if (character == '\n' || (character == '\r' && (i + 1 == source->length || source->text[i + 1] != '\n')))
            PUSH(arena, &source->line_starts, i + 1);
    }
}

Position position_at(Arena *arena, const SourceTable *table, Location location)
{
    location = file_location(table, location);
    Source *source = source_at(table, location);
    if (!source->line_starts.count)
        find_line_starts(arena, source);
    uint32_t offset = location - source->base;
    FIND_LAST_AT_MOST(line, source->line_starts.count, source->line_starts.items[probe], offset);

    uint32_t start = source->line_starts.items[line];
    uint32_t end = line + 1 < source->line_starts.count ? source->line_starts.items[line + 1] : source->length;
    while (end > start && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r'))
        end--;
    const Mark *mark = mark_at(table, location);
    return (Position){mark->presumed_path, line + 1 + (uint32_t)mark->line_shift, offset - start + 1,
                      source->text + start, end - start};
}
