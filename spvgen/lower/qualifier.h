/* '@NAME' on a qualifier's row is NAME_lowering: the table by which an extension lowers what has that qualifier. */
#ifndef SPVGEN_LOWER_QUALIFIER_H
#define SPVGEN_LOWER_QUALIFIER_H

#include "generated/hooks.h"
#include "spvgen/lower/place.h"

typedef struct QualifierLowering {
    /* Of one with arguments. `target` is an id, or a struct's id and a member's number. */
    void (*decorate)(Emitter *emitter, const Annotation *annotation, const uint32_t *target, uint32_t count);
    /* Of one with the trait 'supplies_body'. */
    ExpressionLowerer *call;
} QualifierLowering;

#define DECLARE_QUALIFIER_LOWERING(name) HOOK_LINKAGE const QualifierLowering name##_lowering;
QUALIFIER_LOWERINGS(DECLARE_QUALIFIER_LOWERING)

/* Takes a row's `lowering`. NULL for 0. */
const QualifierLowering *qualifier_lowering(uint8_t index);

void apply_annotations(Emitter *emitter, Id target, const Qualifiers *qualifiers);
void apply_member_annotations(Emitter *emitter, Id target, const Structure *structure);

#endif
