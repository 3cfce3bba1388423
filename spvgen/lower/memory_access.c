#include "spvgen/lower/memory_access.h"

void choose_memory_model(Emitter *emitter)
{
    if (emitter->program->pragmas.vulkan_memory_model || emitter->program->needs_vulkan_memory_model)
        emitter->module->memory_model = SpvMemoryModelVulkan;
}

/* The Vulkan memory model bans these two decorations, and says the same on each access instead. */
QualifierSet decorated_qualifiers(const Module *module, QualifierSet words)
{
    return module->memory_model == SpvMemoryModelVulkan ? words & ~(QUALIFIER_BIT(coherent) | QUALIFIER_BIT(volatile))
                                                        : words;
}

static Effect load_effect(const Place *place)
{
    if (place->qualifiers & QUALIFIER_BIT(volatile))
        return EFFECT_ACTS;
    SpvStorageClass storage_class = place->variable ? place->variable->storage_class : place->storage_class;
    bool never_changes = storage_class == SpvStorageClassUniform || storage_class == SpvStorageClassPushConstant ||
                         place->storage_class == SpvStorageClassUniformConstant ||
                         place->qualifiers & QUALIFIER_BIT(const);
    if (storage_class == SpvStorageClassInput && place->variable)
        never_changes = !place->variable->builtin || place->variable->builtin->builtin != SpvBuiltInHelperInvocation;
    /* A 'const' local is written each time that its declaration runs. */
    return never_changes && !(place->variable && storage_class == SpvStorageClassFunction &&
                              !(place->type->contains & CONTAINS_OPAQUE))
               ? EFFECT_PURE
               : EFFECT_OBSERVES;
}

/* Returns how many words it wrote. */
static uint32_t memory_operands(const Place *place, uint32_t *operands)
{
    if (!place->alignment)
        return 0;
    operands[0] = SpvMemoryAccessAlignedMask;
    operands[1] = place->alignment;
    return 2;
}

Id emit_load(Emitter *emitter, const Place *place, Id pointer, Id type)
{
    uint32_t operands[4] = {pointer}, count = 1 + memory_operands(place, operands + 1);
    return emit_with_effect(emitter->builder, load_effect(place), SpvOpLoad, type, operands, count);
}

void emit_store(Emitter *emitter, const Place *place, Id pointer, Id value)
{
    uint32_t operands[5] = {pointer, value}, count = 2 + memory_operands(place, operands + 2);
    emit(emitter->builder, SpvOpStore, 0, operands, count);
}
