#include "spvgen/lower/qualifier.h"

#include "sema/program/overlay.h"

#define QUALIFIER_LOWERING_ENTRY(name) &name##_lowering,

const QualifierLowering *qualifier_lowering(uint8_t index)
{
    static const QualifierLowering *const lowerings[] = {NULL, QUALIFIER_LOWERINGS(QUALIFIER_LOWERING_ENTRY)};
    return lowerings[index];
}

uint8_t overlay_lowering(const Variable *overlay)
{
    const LayoutRow *layout = find_overlay_layout(overlay->qualifiers.layout);
    return layout ? layout->lowering : qualifier_rows[overlay->qualifiers.storage].lowering;
}

void annotate(Emitter *emitter, const Qualifiers *qualifiers, const uint32_t *target, uint32_t count)
{
    for (const Annotation *annotation = qualifiers->annotations; annotation; annotation = annotation->next) {
        const QualifierLowering *lowering = qualifier_lowering(qualifier_rows[annotation->word].lowering);
        if (lowering && lowering->decorate)
            lowering->decorate(emitter, annotation, target, count);
    }
}

void apply_member_annotations(Emitter *emitter, Id target, const Structure *structure)
{
    for (uint32_t i = 0; i < structure->members.count; i++)
        annotate(emitter, &structure->members.items[i].qualifiers, OPERANDS(target, i));
}
