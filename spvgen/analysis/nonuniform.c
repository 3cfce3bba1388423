#include "spvgen/analysis/nonuniform.h"

#include "sema/program/walk.h"

static Match match_nonuniform(void *user, const Expression *part)
{
    (void)user;
    switch (part->kind) {
    case EXPRESSION_NONUNIFORM:
        return MATCH_FOUND;
    case EXPRESSION_VARIABLE:
        return HAS_QUALIFIER(&part->variable->qualifiers, nonuniformEXT) ? MATCH_FOUND : MATCH_NOT_HERE;
    case EXPRESSION_CALL:
        return HAS_QUALIFIER(&part->function->result_qualifiers, nonuniformEXT) ? MATCH_FOUND : MATCH_NOT_HERE;
    case EXPRESSION_BUILTIN:
    case EXPRESSION_LENGTH:
    case EXPRESSION_SEQUENCE:
        return MATCH_NOT_HERE;
    default:
        return MATCH_TRY_OPERANDS;
    }
}

bool is_nonuniform_expression(const Expression *expression)
{
    return has_part(expression, match_nonuniform, NULL);
}

typedef struct {
    SpvCapability dynamic, nonuniform;
} IndexingCapabilities;

/* The capabilities for indexing this array of descriptors. Dynamic indexing of the kinds that Vulkan 1.0 already had is
 * not declared, as in glslc; SpvCapabilityShader stands for none. */
static IndexingCapabilities indexing_capabilities(const Variable *array)
{
#define BOTH(kind)                                                                                                     \
    (IndexingCapabilities)                                                                                             \
    {                                                                                                                  \
        SpvCapability##kind##ArrayDynamicIndexing, SpvCapability##kind##ArrayNonUniformIndexing                        \
    }
#define ONLY_NONUNIFORM(kind)                                                                                          \
    (IndexingCapabilities)                                                                                             \
    {                                                                                                                  \
        SpvCapabilityShader, SpvCapability##kind##ArrayNonUniformIndexing                                              \
    }
    const Type *type = without_arrays(array->type);
    if (type->kind == TYPE_STRUCT && array->storage_class != SpvStorageClassUniformConstant)
        return array->storage_class == SpvStorageClassUniform ? ONLY_NONUNIFORM(UniformBuffer)
                                                              : ONLY_NONUNIFORM(StorageBuffer);
    if (type->opcode == SpvOpTypeTensorARM)
        return (IndexingCapabilities){SpvCapabilityShader, SpvCapabilityStorageTensorArrayNonUniformIndexingARM};
    if (type->kind != TYPE_IMAGE)
        return type->opcode == SpvOpTypeSampler
                   ? ONLY_NONUNIFORM(SampledImage)
                   : (IndexingCapabilities){SpvCapabilityShader, SpvCapabilityShaderNonUniform};
    bool is_buffer = type->image.dimension == SpvDimBuffer;
    if (type->image.role == IMAGE_SUBPASS)
        return BOTH(InputAttachment);
    if (type->image.role == IMAGE_STORAGE)
        return is_buffer ? BOTH(StorageTexelBuffer) : ONLY_NONUNIFORM(StorageImage);
    return is_buffer ? BOTH(UniformTexelBuffer) : ONLY_NONUNIFORM(SampledImage);
}

static bool is_descriptor_pointer(const Instruction *type)
{
    return (type->opcode == SpvOpTypePointer || type->opcode == SpvOpTypeUntypedPointerKHR) &&
           (is_uniform_constant(type->operands[0]) || type->operands[0] == SpvStorageClassUniform ||
            type->operands[0] == SpvStorageClassStorageBuffer || type->operands[0] == SpvStorageClassImage);
}

static bool is_handle(const Instruction *type)
{
    return type->opcode == SpvOpTypeSampledImage ||
           (type->source_type && type->source_type->contains & CONTAINS_OPAQUE);
}

/* Whether the result is a pointer to a descriptor's resource, or a handle. Vulkan, "Standalone SPIR-V Validation": that
 * is the operand on which NonUniform must be. */
static bool names_resource(const Module *module, const Instruction *instruction)
{
    const Instruction *type = definition(module, instruction->type);
    if (instruction->opcode == SpvOpAccessChain && is_descriptor_pointer(type)) {
        const Type *root =
            definition(module, definition(module, type_of(module, instruction->operands[0]))->operands[1])->source_type;
        return !root || root->kind == TYPE_ARRAY ||
               definition(module, instruction->operands[0])->opcode == SpvOpBufferPointerEXT;
    }
    return is_descriptor_pointer(type) || is_handle(type);
}

/* Whether a nonuniform operand makes the result nonuniform. Not every instruction does, because a subgroup operation is
 * how a shader makes a value uniform again. */
static bool propagates_nonuniform(const Module *module, const Instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    return instruction->type && (instruction->effect == EFFECT_PURE || opcode == SpvOpPhi || opcode == SpvOpLoad ||
                                 names_resource(module, instruction));
}

static void link_instruction(Flow *flow, const Instruction *instruction)
{
    const Module *module = flow->module;
    if (instruction->flags & FLAG_REPLACED)
        return;
    if (instruction->flags & FLAG_NONUNIFORM)
        reach(flow, instruction->id);
    for (uint32_t i = 0; i < instruction->count; i++) {
        Id operand = instruction->operands[i];
        if (instruction->opcode != SpvOpFunctionCall) {
            if (propagates_nonuniform(module, instruction) && !is_literal_operand(instruction->literals, i))
                add_flow(flow, operand, instruction->id);
        } else if (i && (is_descriptor_pointer(definition(module, type_of(module, operand))) ||
                         is_handle(definition(module, type_of(module, operand))))) {
            add_flow(flow, operand, parameter_of(module, instruction, i));
        }
    }
}

/* Where the shader marks a handle, as in nonuniformEXT(sampler2D(textures[i], s)), this marks the access chains that
 * the handle was loaded through. */
static void mark_handle_origin(const Module *module, Instruction *handle)
{
    if (handle->opcode == SpvOpUntypedAccessChainKHR ||
        (handle->opcode == SpvOpAccessChain && !constant_of(module, resolve(module, handle->operands[1]))))
        handle->flags |= FLAG_NONUNIFORM;
    if (handle->opcode == SpvOpSampledImage || handle->opcode == SpvOpLoad || handle->opcode == SpvOpCopyObject)
        for (uint32_t i = 0; i < (handle->opcode == SpvOpSampledImage ? 2 : 1); i++)
            mark_handle_origin(module, definition(module, handle->operands[i]));
}

static Flow propagate_nonuniform(Module *module, FlowEdges through_variables)
{
    Flow flow = new_flow(module);
    FOR_EACH(edge, &through_variables)
        add_flow(&flow, edge->from, edge->to);
    FOR_EACH(code, &module->functions)
        FOR_EACH(entry, &(*code)->body)
            if ((*entry)->flags & FLAG_NONUNIFORM && is_handle(definition(module, (*entry)->type)))
                mark_handle_origin(module, *entry);
    FOR_EACH(code, &module->functions)
        FOR_EACH(entry, &(*code)->body)
            link_instruction(&flow, *entry);
    while (next_reached(&flow))
        continue;
    return flow;
}

/* Decorates the nonuniform indices of one access chain, and asks for the capability that its indexing needs. */
static void require_indexing(Module *module, const DescriptorAccess *pick, const bool *is_nonuniform)
{
    const Instruction *pointer = definition(module, pick->pointer);
    bool is_dynamic = false, varies = pointer->flags & FLAG_NONUNIFORM;
    for (uint32_t i = 1; i <= pick->index_count; i++) {
        Instruction *index = definition(module, resolve(module, pointer->operands[i]));
        is_dynamic |= !constant_of(module, index->id);
        if (is_nonuniform && is_nonuniform[index->id]) {
            index->flags |= FLAG_NONUNIFORM; /* where some drivers look for it */
            varies = true;
        }
    }
    IndexingCapabilities capabilities = indexing_capabilities(pick->array);
    if (varies || is_dynamic)
        need_capability(module, pick->pointer, varies ? capabilities.nonuniform : capabilities.dynamic);
}

void mark_nonuniform(Module *module, FlowEdges through_variables)
{
    const bool *is_nonuniform =
        module->has_nonuniform ? propagate_nonuniform(module, through_variables).is_reached : NULL;
    FOR_EACH(pick, &module->descriptor_accesses)
        require_indexing(module, pick, is_nonuniform);
    for (Id id = 1; is_nonuniform && id < module->definitions.count; id++)
        if (is_nonuniform[id] && names_resource(module, definition(module, id)))
            definition(module, id)->flags |= FLAG_NONUNIFORM;
}
