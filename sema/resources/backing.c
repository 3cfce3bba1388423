#include "sema/resources/backing.h"

#include "sema/qualifiers/layout.h"

void imply_setting(Arena *arena, Qualifiers *qualifiers, const char *name, uint32_t value, Range range)
{
    const LayoutRow *row = &layout_rows[find_word(name, strlen(name))->layout];
    prepend_setting(arena, &qualifiers->layout, &(LayoutSetting){NULL, row, value, range, qualifiers->storage});
}

static const BlockBacking *find_backing(const Options *options, const Name *block)
{
    for (size_t i = options->backing_count; i-- > 0;)
        if (strcmp(options->backings[i].name, block->text) == 0)
            return &options->backings[i];
    return NULL;
}

void apply_backing(Context *context, const Name *block, Range range, Qualifiers *qualifiers)
{
    const BlockBacking *wanted = find_backing(&context->options, block);
    if (!wanted || (qualifiers->storage != QUALIFIER_uniform && qualifiers->storage != QUALIFIER_buffer))
        return;
    qualifiers->storage = wanted->backing == BACKING_BUFFER ? QUALIFIER_buffer : QUALIFIER_uniform;
    remove_settings(context->arena, &qualifiers->layout, LAYOUT_push_constant);
    if (wanted->backing != BACKING_PUSH_CONSTANT)
        return;
    remove_settings(context->arena, &qualifiers->layout, LAYOUT_binding);
    remove_settings(context->arena, &qualifiers->layout, LAYOUT_set);
    imply_setting(context->arena, qualifiers, "push_constant", 0, range);
}
