/* The operands of atomics and barriers that depend on the memory model or on the call's types. */
#include "sema/program/access.h"
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/memory_access.h"
#include "spvgen/lower/type.h"

static uint32_t operand_value(const Emitter *emitter, const BuiltinStep *step, uint32_t index)
{
    return (uint32_t)constant_of(emitter->module, step->operands[index])->bits[0];
}

/* '@scope(x)' is x. A bare '@scope' is the default, for functions without one (GL_KHR_memory_scope_semantics, 8.17). */
Id emit_scope(Emitter *emitter, const BuiltinStep *step)
{
    SpvScope implied = uses_vulkan_model(emitter->module) ? SpvScopeQueueFamily : SpvScopeDevice;
    return memory_scope_id(emitter->module, step->operand_count ? operand_value(emitter, step, 0) : implied);
}

/* The bitwise OR of the hook's operands. Under the Vulkan memory model, volatile memory adds the Volatile bit. */
Id emit_semantics(Emitter *emitter, const BuiltinStep *step)
{
    uint32_t semantics = 0;
    for (uint32_t i = 0; i < step->operand_count; i++)
        semantics |= operand_value(emitter, step, i);
    if (uses_vulkan_model(emitter->module) && access_qualifiers(step->call->operands[0]) & QUALIFIER_BIT(volatile))
        semantics |= SpvMemorySemanticsVolatileMask;
    return uint_id(emitter->module, semantics);
}

static Id untyped_texel_pointer(Emitter *emitter, const Place *image, Id coordinates, Id sample)
{
    Id pointer = place_pointer(emitter, image);
    return emit_with_effect(emitter->builder, EFFECT_OBSERVES, SpvOpUntypedImageTexelPointerEXT,
                            untyped_pointer_type_id(emitter->module, SpvStorageClassImage),
                            OPERANDS(image->stored_type, pointer, coordinates, sample));
}

/* A pointer to the first argument or, if that is an image, to the texel that the next arguments select. */
Id emit_atomic_pointer(Emitter *emitter, const BuiltinStep *step)
{
    Module *module = emitter->module;
    const Type *type = step->call->operands[0]->type;
    Id pointer = step->arguments[0];
    if (type->kind == TYPE_IMAGE) {
        Id sample = type->image.multisampled ? argument_named(step, ARGUMENT_sample) : uint_id(module, 0);
        const Type *value = step->type->kind == TYPE_VECTOR ? step->type : component_type(type);
        Id pointer_type = pointer_type_id(module, SpvStorageClassImage, type_id(emitter, value));
        Id texel = argument_named(step, ARGUMENT_P);
        pointer = step->places[0].base_type
                      ? untyped_texel_pointer(emitter, &step->places[0], texel, sample)
                      : emit_with_effect(emitter->builder, EFFECT_OBSERVES, SpvOpImageTexelPointer, pointer_type,
                                         OPERANDS(pointer, texel, sample));
    }
    if (type->scalar == SCALAR_INT64 || type->scalar == SCALAR_UINT64)
        need_capability(module, pointer, SpvCapabilityInt64Atomics);
    return pointer;
}

/* Passes on its operand, an atomic instruction, and requests the capability for that operation and width of float. */
Id emit_atomic_arithmetic(Emitter *emitter, const BuiltinStep *step)
{
    static const struct {
        SpvCapability add, min_max;
    } capabilities[SCALAR_COUNT] = {
        [SCALAR_FLOAT16] = {SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat16MinMaxEXT},
        [SCALAR_FLOAT] = {SpvCapabilityAtomicFloat32AddEXT, SpvCapabilityAtomicFloat32MinMaxEXT},
        [SCALAR_DOUBLE] = {SpvCapabilityAtomicFloat64AddEXT, SpvCapabilityAtomicFloat64MinMaxEXT},
    };
    Id atomic = step->operands[0];
    Scalar scalar = step->type->scalar;
    bool adds = definition(emitter->module, atomic)->opcode == SpvOpAtomicFAddEXT;
    if (is_float(scalar))
        need_capability(emitter->module, atomic, adds ? capabilities[scalar].add : capabilities[scalar].min_max);
    return atomic;
}

/* Under GLSL450, a tessellation control barrier orders outputs implicitly. The Vulkan model
 * needs explicit semantics. */
Id emit_patch_barrier(Emitter *emitter, const BuiltinStep *step)
{
    (void)step;
    Module *module = emitter->module;
    bool is_explicit = uses_vulkan_model(module);
    uint32_t semantics = is_explicit ? SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsOutputMemoryMask : 0;
    return EMIT(emitter->builder, SpvOpControlBarrier, 0, uint_id(module, SpvScopeWorkgroup),
                uint_id(module, is_explicit ? SpvScopeWorkgroup : SpvScopeInvocation), uint_id(module, semantics));
}
