#include "sema/interface/rival_extensions.h"

#include "sema/program/definitions.h"

/* The extension that a chain of conditions cannot do without, or 0. */
static Extension needed_extension(Availability availability)
{
    for (; availability; availability = conditions[availability].also) {
        const uint16_t *list = &extension_lists[conditions[availability].extensions];
        if (list[0] && !list[1])
            return list[0];
    }
    return 0;
}

static bool names_function_of(const NameTable *names, Extension extension)
{
    for (uint32_t i = 0; i < names->capacity; i++)
        for (const Name *name = names->buckets[i]; name; name = name->next)
            if (name->word->function && needed_extension(function_rows[name->word->function].availability) == extension)
                return true;
    return false;
}

/* The one that the shader requests, or else one whose functions it calls. Failing that, glslc takes the oldest, which
 * is the last. */
static Extension choose(const Context *context, const Extension *rivals, uint32_t count, Location end)
{
    for (uint32_t i = 0; i < count; i++)
        if (is_extension_requested(context, rivals[i], end))
            return rivals[i];
    uint32_t i = 0;
    while (i + 1 < count && !names_function_of(&context->names, rivals[i]))
        i++;
    return rivals[i];
}

void choose_among_rivals(Context *context, uint32_t first_file, uint32_t end_file, Location end)
{
    Extension rivals[2];
    uint32_t count = 0;
    for (const StageRow *row = stage_rows; row < stage_rows + stage_row_count; row++)
        if (row->stage == context->stage && needed_extension(row->availability)) {
            ASSERT(count < COUNT_OF(rivals));
            rivals[count++] = needed_extension(row->availability);
        }
    if (count < 2)
        return;
    Extension chosen = choose(context, rivals, count, end);
    for (uint32_t file = first_file; file < end_file; file++)
        FOR_EACH(mark, &context->sources.files.items[file]->marks) {
            uint8_t *behaviours = (uint8_t *)mark->behaviours; /* only this source's marks share them */
            for (uint32_t i = 0; i < count; i++)
                if (behaviours[rivals[i]] == BEHAVIOUR_WARN_UNNAMED)
                    behaviours[rivals[i]] = rivals[i] == chosen ? BEHAVIOUR_WARN : BEHAVIOUR_DISABLE;
        }
}
