/* '@NAME' on the row of a qualifier or a layout is NAME_lowering, the table by which an extension lowers what has it.
 */
#ifndef SPVGEN_LOWER_QUALIFIER_H
#define SPVGEN_LOWER_QUALIFIER_H

#include "generated/hooks.h"
#include "spvgen/lower/place.h"

typedef struct {
    /* Of one with arguments. `target` is an id, or a struct's id and a member's number. */
    void (*decorate)(Emitter *emitter, const Annotation *annotation, const uint32_t *target, uint32_t count);
    /* Of one with the trait 'supplies_body'. */
    ExpressionLowerer *call;
    /* Of an overlay: the variable that it lies over, and its place. That place's pointer is untyped. */
    Id (*overlay_id)(Emitter *emitter, const Variable *overlay);
    Place (*overlay_place)(Emitter *emitter, const Variable *overlay);
    /* The block that the descriptor at a place in the overlay leads to. `layout` is that of the descriptor's
     * declaration.
     */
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
