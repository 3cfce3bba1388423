/* GL_EXT_nonuniform_qualifier. The builder passes the NonUniform flag on from operands to results; Vulkan wants it on
 * the pointer or image that an access uses, with a capability for each kind of descriptor indexed so. */
#include "spvgen/lower/emitter.h"

/* A copy, because the value itself may be shared with uses that are uniform. */
Id emit_nonuniform(Emitter *emitter, Id value)
{
    Module *module = emitter->module;
    module->has_nonuniform = true;
    Instruction *instruction = definition(module, value);
    if (instruction->opcode != SpvOpSampledImage && !(instruction->flags & FLAG_NONUNIFORM))
        instruction = append_instruction(emitter->builder, SpvOpCopyObject, instruction->type, &value, 1);
    instruction->flags |= FLAG_NONUNIFORM;
    return instruction->id;
}

static SpvCapability indexing_capability(const Variable *variable)
{
    const Type *type = without_arrays(variable->type);
    if (type->kind == TYPE_STRUCT)
        return variable->storage_class == SpvStorageClassUniform ? SpvCapabilityUniformBufferArrayNonUniformIndexing
                                                                 : SpvCapabilityStorageBufferArrayNonUniformIndexing;
    if (type->kind != TYPE_IMAGE)
        return SpvCapabilityShaderNonUniform;
    bool is_buffer = type->image.dimension == SpvDimBuffer;
    if (type->image.role == IMAGE_SUBPASS)
        return SpvCapabilityInputAttachmentArrayNonUniformIndexing;
    if (type->image.role == IMAGE_STORAGE)
        return is_buffer ? SpvCapabilityStorageTexelBufferArrayNonUniformIndexing
                         : SpvCapabilityStorageImageArrayNonUniformIndexing;
    return is_buffer ? SpvCapabilityUniformTexelBufferArrayNonUniformIndexing
                     : SpvCapabilitySampledImageArrayNonUniformIndexing;
}

Id settle_nonuniform_access(Emitter *emitter, const Place *place, Id pointer)
{
    Module *module = emitter->module;
    const Variable *variable = place->variable;
    bool is_descriptor = place->storage_class == SpvStorageClassUniformConstant ||
                         place->storage_class == SpvStorageClassUniform ||
                         place->storage_class == SpvStorageClassStorageBuffer;
    if (!is_descriptor || variable->type->kind != TYPE_ARRAY)
        return pointer;
    if (place->qualifiers & QUALIFIER_BIT(nonuniformEXT) ||
        definition(module, place->indices.items[0])->flags & FLAG_NONUNIFORM) {
        module->has_nonuniform = true;
        definition(module, pointer)->flags |= FLAG_NONUNIFORM;
        need_capability(module, pointer, indexing_capability(variable));
    }
    return pointer;
}
