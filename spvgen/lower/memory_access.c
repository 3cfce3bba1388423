#include "spvgen/lower/memory_access.h"

/* GLSL450 has coherence only for the whole device. GLSL 4.60, 4.10: volatile memory is coherent too. */
QualifierSet decorated_qualifiers(const Module *module, QualifierSet words, Qualifier storage)
{
    if (uses_vulkan_model(module))
        return words & ~(QUALIFIERS_coherent | QUALIFIER_BIT(volatile));
    bool is_coherent = words & (QUALIFIERS_coherent | QUALIFIER_BIT(volatile)) && storage != QUALIFIER_in;
    return is_coherent ? words | QUALIFIER_BIT(coherent) : words;
}

Id memory_scope_id(Module *module, SpvScope scope)
{
    if (scope == SpvScopeDevice && uses_vulkan_model(module))
        need_capability(module, 0, SpvCapabilityVulkanMemoryModelDeviceScope);
    return uint_id(module, scope);
}

/* The widest scope that the qualifiers ask for. In a stage without workgroups, Workgroup becomes QueueFamily. */
static SpvScope coherence_scope(const Module *module, QualifierSet qualifiers)
{
    if (qualifiers & QUALIFIER_BIT(devicecoherent))
        return SpvScopeDevice;
    if (qualifiers & (QUALIFIER_BIT(coherent) | QUALIFIER_BIT(queuefamilycoherent) | QUALIFIER_BIT(volatile)))
        return SpvScopeQueueFamily;
    if (qualifiers & QUALIFIER_BIT(shadercallcoherent))
        return SpvScopeShaderCallKHR;
    if (!(qualifiers & QUALIFIER_BIT(workgroupcoherent)))
        return SpvScopeSubgroup;
    return has_workgroups(module->context) ? SpvScopeWorkgroup : SpvScopeQueueFamily;
}

Coherence coherence_of(Module *module, QualifierSet qualifiers)
{
    if (!uses_vulkan_model(module))
        return (Coherence){0};
    bool is_coherent = qualifiers & (QUALIFIERS_coherent | QUALIFIER_BIT(volatile));
    return (Coherence){is_coherent ? memory_scope_id(module, coherence_scope(module, qualifiers)) : 0,
                       is_coherent || qualifiers & QUALIFIER_BIT(nonprivate), qualifiers & QUALIFIER_BIT(volatile)};
}

static Coherence place_coherence(Module *module, const Place *place)
{
    switch (place->storage_class) {
    case SpvStorageClassWorkgroup:
        return coherence_of(module, place->qualifiers | QUALIFIER_BIT(workgroupcoherent));
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPhysicalStorageBuffer:
        return coherence_of(module, place->qualifiers);
    default: /* no other invocation writes it, but a built-in input may change */
        return (Coherence){.is_volatile = uses_vulkan_model(module) && place->qualifiers & QUALIFIER_BIT(volatile)};
    }
}

uint32_t memory_operands(Emitter *emitter, const Place *place, Access access, uint32_t *operands)
{
    /* The qualifiers of an image are about its texels, not about the handle. */
    if (is_uniform_constant(place->storage_class))
        return 0;
    Coherence coherence = place_coherence(emitter->module, place);
    uint32_t mask = 0, count = 1;
    if (coherence.is_volatile || (place->alignment && place->qualifiers & QUALIFIER_BIT(volatile)))
        mask |= SpvMemoryAccessVolatileMask;
    if (place->alignment) {
        uint32_t least = largest_scalar_size(place->type); /* which Vulkan requires, whatever the reference says */
        mask |= SpvMemoryAccessAlignedMask;
        operands[count++] = place->alignment > least ? place->alignment : least;
    }
    if (place->qualifiers & QUALIFIER_BIT(nontemporal))
        mask |= SpvMemoryAccessNontemporalMask;
    if (coherence.scope) {
        mask |=
            access == ACCESS_WRITE ? SpvMemoryAccessMakePointerAvailableMask : SpvMemoryAccessMakePointerVisibleMask;
        operands[count++] = coherence.scope;
    }
    if (coherence.is_nonprivate)
        mask |= SpvMemoryAccessNonPrivatePointerMask;
    operands[0] = mask;
    return mask ? count : 0;
}

static Effect load_effect(const Place *place)
{
    if (place->qualifiers & QUALIFIER_BIT(volatile) && !is_uniform_constant(place->storage_class))
        return EFFECT_ACTS;
    SpvStorageClass storage_class = place->variable ? place->variable->storage_class : place->storage_class;
    bool never_changes = storage_class == SpvStorageClassUniform || storage_class == SpvStorageClassPushConstant ||
                         is_uniform_constant(place->storage_class) || place->qualifiers & QUALIFIER_BIT(const);
    if (storage_class == SpvStorageClassInput && place->variable)
        never_changes = !place->variable->builtin || place->variable->builtin->builtin != SpvBuiltInHelperInvocation;
    /* A 'const' local is written each time that its declaration runs. */
    return never_changes && !(place->variable && storage_class == SpvStorageClassFunction &&
                              !(place->type->contains & CONTAINS_OPAQUE))
               ? EFFECT_PURE
               : EFFECT_OBSERVES;
}

Id emit_load(Emitter *emitter, const Place *place, Id pointer, Id type)
{
    uint32_t operands[1 + MOST_MEMORY_OPERANDS] = {pointer};
    uint32_t count = 1 + memory_operands(emitter, place, ACCESS_READ, operands + 1);
    return emit_with_effect(emitter->builder, load_effect(place), SpvOpLoad, type, operands, count);
}

void emit_store(Emitter *emitter, const Place *place, Id pointer, Id value)
{
    uint32_t operands[2 + MOST_MEMORY_OPERANDS] = {pointer, value};
    uint32_t count = 2 + memory_operands(emitter, place, ACCESS_WRITE, operands + 2);
    emit(emitter->builder, SpvOpStore, 0, operands, count);
}
