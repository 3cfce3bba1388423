/* SPIR-V types. One GLSL array or struct has a SPIR-V type for each layout that it appears in, and one for none. */
#ifndef SPVGEN_LOWER_TYPE_H
#define SPVGEN_LOWER_TYPE_H

#include "generated/hooks.h"
#include "sema/program/memory_layout.h"
#include "spvgen/lower/emitter.h"

typedef struct {
    LayoutRule rule;
    SpvImageFormat format;
} Representation;

/* '@NAME' on a generic type names the table NAME_lowering. Only cooperative matrices need more than `declare`. */
typedef struct {
    /* requests capabilities that the SPIR-V grammar does not imply */
    void (*declare)(Emitter *emitter, const Type *type, Id id);
    Id (*length)(Emitter *emitter, const Type *type); /* a uint */
    Id (*convert)(Emitter *emitter, Id value, const Type *from, const Type *to);
    /* For a conversion that a built-in function has emitted by itself. */
    void (*note_conversion)(Emitter *emitter, Id result, const Type *from, const Type *to);
} TypeLowering;

#define DECLARE_TYPE_LOWERING(name) HOOK_LINKAGE const TypeLowering name##_lowering;
TYPE_LOWERINGS(DECLARE_TYPE_LOWERING)

/* NULL if the type has none. */
const TypeLowering *type_lowering(const Type *type);

Id stored_type_id(Emitter *emitter, const Type *type, Representation representation);
Id lower_type_operand(Emitter *emitter, const Expression *operand);

static inline Id type_id(Emitter *emitter, const Type *type)
{
    return is_numeric(type) ? numeric_type_id(emitter->module, type)
                            : stored_type_id(emitter, type, (Representation){0});
}

static inline Id untyped_pointer_type_id(Module *module, SpvStorageClass storage_class)
{
    return intern_global(module, SpvOpTypeUntypedPointerKHR, 0, OPERANDS(storage_class))->id;
}

#endif
