/* '@NAME' on the row of a qualifier or layout names the table NAME_lowering, which holds an extension's hooks. */
#ifndef SPVGEN_LOWER_QUALIFIER_H
#define SPVGEN_LOWER_QUALIFIER_H

#include "generated/hooks.h"
#include "spvgen/lower/place.h"

typedef struct {
    /* For a qualifier with arguments. `target` is an id, or a struct's id and a member's number. */
    void (*decorate)(Emitter *emitter, const Annotation *annotation, const uint32_t *target, uint32_t count);
    /* For a qualifier with the trait 'supplies_body': lowers a call of the function. */
    ExpressionLowerer *call;
    /* For an overlay: the id of the underlying variable, and the overlay's place, whose pointer is untyped. */
    Id (*overlay_id)(Emitter *emitter, const Variable *overlay);
    Place (*overlay_place)(Emitter *emitter, const Variable *overlay);
    /* Given the place of a buffer descriptor in the overlay, returns the place of the block that it describes. `layout`
     * comes from the descriptor's declaration. */
    Place (*open_block)(Emitter *emitter, const Place *descriptor, const Type *block, const LayoutSetting *layout);
} QualifierLowering;

#define DECLARE_QUALIFIER_LOWERING(name) HOOK_LINKAGE const QualifierLowering name##_lowering;
QUALIFIER_LOWERINGS(DECLARE_QUALIFIER_LOWERING)

/* Takes a row's `lowering`. NULL for 0. */
const QualifierLowering *qualifier_lowering(uint8_t index);
/* The `lowering` of the row that makes the variable an overlay. */
uint8_t overlay_lowering(const Variable *overlay);

/* Calls `decorate` for each annotation. */
void annotate(Emitter *emitter, const Qualifiers *qualifiers, const uint32_t *target, uint32_t count);

static inline void apply_annotations(Emitter *emitter, Id target, const Qualifiers *qualifiers)
{
    if (qualifiers->annotations)
        annotate(emitter, qualifiers, OPERANDS(target));
}

void apply_member_annotations(Emitter *emitter, Id target, const Structure *structure);

#endif
