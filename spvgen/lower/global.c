#include "spvgen/lower/global.h"

#include "sema/program/overlay.h"
#include "spvgen/lower/decoration.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/image_type.h"
#include "spvgen/lower/qualifier.h"
#include "spvgen/lower/type.h"

/* Before SPIR-V 1.3 a buffer is a Uniform variable whose type is decorated BufferBlock, as a shader record's is. */
static bool is_buffer_block(const Emitter *emitter, const Variable *variable)
{
    return variable->qualifiers.storage == QUALIFIER_buffer && spirv_version(emitter->module) < 13 &&
           !emitter->program->pragmas.storage_buffer;
}

SpvStorageClass actual_storage_class(const Emitter *emitter, const Variable *variable)
{
    if (find_layout(variable->qualifiers.layout, LAYOUT_tile_attachmentQCOM))
        return SpvStorageClassTileAttachmentQCOM;
    return variable->storage_class == SpvStorageClassStorageBuffer && is_buffer_block(emitter, variable)
               ? SpvStorageClassUniform
               : variable->storage_class;
}

/* `contains` has a bit for each scalar, as in a Type. */
static void need_small_scalars(Module *module, Id user, uint32_t contains, SpvStorageClass storage_class)
{
    static const struct {
        SpvStorageClass storage_class;
        SpvCapability for_8_bits, for_16_bits;
    } rows[] = {
        {SpvStorageClassStorageBuffer, SpvCapabilityStorageBuffer8BitAccess, SpvCapabilityStorageBuffer16BitAccess},
        {SpvStorageClassPhysicalStorageBuffer, SpvCapabilityStorageBuffer8BitAccess,
         SpvCapabilityStorageBuffer16BitAccess},
        {SpvStorageClassUniform, SpvCapabilityUniformAndStorageBuffer8BitAccess,
         SpvCapabilityUniformAndStorageBuffer16BitAccess},
        {SpvStorageClassPushConstant, SpvCapabilityStoragePushConstant8, SpvCapabilityStoragePushConstant16},
        {SpvStorageClassInput, SpvCapabilityInt8, SpvCapabilityStorageInputOutput16},
        {SpvStorageClassOutput, SpvCapabilityInt8, SpvCapabilityStorageInputOutput16},
    };
    /* The types of GL_EXT_bfloat16 and GL_EXT_float8 have capabilities that cover their storage too. */
    contains &= ~(1u << SCALAR_BFLOAT16 | 1u << SCALAR_FLOAT_E5M2 | 1u << SCALAR_FLOAT_E4M3);
    if (!(contains & (CONTAINS_8_BIT | CONTAINS_16_BIT)))
        return;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].storage_class != storage_class)
            continue;
        if (contains & CONTAINS_8_BIT)
            need_capability(module, user, rows[i].for_8_bits);
        if (contains & CONTAINS_16_BIT)
            need_capability(module, user, rows[i].for_16_bits);
        return;
    }
    if (contains & (1u << SCALAR_INT8 | 1u << SCALAR_UINT8))
        need_capability(module, user, SpvCapabilityInt8);
    if (contains & (1u << SCALAR_INT16 | 1u << SCALAR_UINT16))
        need_capability(module, user, SpvCapabilityInt16);
    if (contains & 1u << SCALAR_FLOAT16)
        need_capability(module, user, SpvCapabilityFloat16);
}

void need_storage_capabilities(Emitter *emitter, Id user, const Type *type, SpvStorageClass storage_class)
{
    need_small_scalars(emitter->module, user, type->contains, storage_class);
}

static Id lower_specialization_constant(Emitter *emitter, const Variable *variable)
{
    Module *module = emitter->module;
    Scalar scalar = variable->type->scalar;
    uint32_t words[2], count = scalar_words(scalar, variable->initializer->constant->bits[0], words);
    SpvOp opcode = scalar != SCALAR_BOOL ? SpvOpSpecConstant
                   : words[0]            ? SpvOpSpecConstantTrue
                                         : SpvOpSpecConstantFalse;
    Instruction *constant = add_instruction(module, &module->globals, opcode, type_id(emitter, variable->type), words,
                                            scalar == SCALAR_BOOL ? 0 : count);
    constant->flags = FLAG_CONSTANT | FLAG_SPECIALIZED;
    constant->effect = EFFECT_PURE;
    decorate_variable(emitter, constant->id, variable);
    apply_annotations(emitter, constant->id, &variable->qualifiers);
    return constant->id;
}

static Representation representation_of(const Variable *variable)
{
    const Structure *block = block_of(variable->type);
    const LayoutSetting *format = find_layout(variable->qualifiers.layout, LAYOUT_format);
    return (Representation){block ? block_rule(block) : (LayoutRule){0},
                            format ? format->row->enumerant : SpvImageFormatUnknown};
}

static bool is_single_builtin(const Variable *variable)
{
    return variable->builtin && variable->builtin->kind == BUILTIN_VARIABLE;
}

/* GL_ARB_shader_ballot's masks are 64-bit integers in GLSL, but always uvec4 in SPIR-V. The subgroup size is an int
 * under one of its GLSL names, but all of those names must share one variable, a uint. */
static const Type *stored_type_of(const Variable *variable)
{
    uint32_t builtin = is_single_builtin(variable) ? variable->builtin->builtin : 0;
    bool is_mask = builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask;
    if (builtin == SpvBuiltInSubgroupSize)
        return SCALAR_TYPE(UINT);
    return is_mask ? vector_type(SCALAR_UINT, 4) : variable->type;
}

/* SPV_KHR_workgroup_memory_explicit_layout: all shared blocks alias the same memory. */
static void declare_shared_block(Module *module, Id id, const Type *type)
{
    module->has_shared_block = true;
    decorate(module, id, OPERANDS(SpvDecorationAliased));
    need_capability(module, id, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR);
    if (type->contains & CONTAINS_8_BIT)
        need_capability(module, id, SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR);
    if (type->contains & CONTAINS_16_BIT)
        need_capability(module, id, SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR);
}

static bool begins_with_used_position(const Type *type)
{
    const Member *first = type->kind == TYPE_STRUCT ? type->structure->members.items : NULL;
    return first && first->is_used && first->builtin && first->builtin->builtin == SpvBuiltInPosition;
}

/* Adds the capabilities and decorations that follow from the variable's type and storage class. */
static void declare_storage(Emitter *emitter, Id id, const Variable *variable, SpvStorageClass storage_class)
{
    Module *module = emitter->module;
    const Type *type = variable->type;
    /* A BufferBlock is a storage buffer to the 16-bit capabilities, but a uniform to the 8-bit ones. */
    need_small_scalars(module, id, type->contains & CONTAINS_8_BIT, storage_class);
    need_small_scalars(module, id, type->contains & CONTAINS_16_BIT, variable->storage_class);
    if (is_array_of_arrays(type)) /* spirv-val does not find a BufferBlock inside nested arrays */
        need_small_scalars(module, id, type->contains & CONTAINS_16_BIT, storage_class);
    if (is_unsized(type))
        need_capability(module, id, SpvCapabilityRuntimeDescriptorArray);
    if (without_arrays(type)->kind == TYPE_REFERENCE)
        decorate(module, id,
                 OPERANDS(HAS_QUALIFIER(&variable->qualifiers, restrict) ? SpvDecorationRestrictPointer
                                                                         : SpvDecorationAliasedPointer));
    if (storage_class == SpvStorageClassPushConstant && emitter->push_constant_count++)
        need_capability(module, id, SpvCapabilityPushConstantBanksNV);
    if (storage_class == SpvStorageClassWorkgroup && block_of(type))
        declare_shared_block(module, id, type);
    /* Finds the block with gl_Position. An array of such blocks feeds the rasterizer only in a mesh shader. */
    const Type *vertex = emitter->context->stage == STAGE_MESH ? without_arrays(type) : type;
    if (variable->builtin && storage_class == SpvStorageClassOutput && begins_with_used_position(vertex))
        module->position_block = id;
}

static Id lower_variable(Emitter *emitter, const Variable *variable)
{
    Module *module = emitter->module;
    SpvStorageClass storage_class = actual_storage_class(emitter, variable);
    Representation representation = representation_of(variable);
    if (block_of(variable->type))
        decorate(module, stored_type_id(emitter, without_arrays(variable->type), representation),
                 OPERANDS(is_buffer_block(emitter, variable) ? SpvDecorationBufferBlock : SpvDecorationBlock));
    Id pointee = variable->is_compared ? depth_texture_type_id(emitter, variable->type)
                                       : stored_type_id(emitter, stored_type_of(variable), representation);
    Id pointer = pointer_type_id(module, storage_class, pointee);
    Id initializer = has_static_initializer(emitter, variable) ? lower_as_constant(emitter, variable->initializer) : 0;
    Instruction *global = add_instruction(module, &module->globals, SpvOpVariable, pointer,
                                          (uint32_t[]){storage_class, initializer}, initializer ? 2 : 1);
    global->effect = EFFECT_OBSERVES;
    if (storage_class == SpvStorageClassPrivate && !variable->qualifiers.annotations)
        PUSH(emitter->arena, &module->private_variables, global);
    decorate_variable(emitter, global->id, variable);
    apply_annotations(emitter, global->id, &variable->qualifiers);
    declare_storage(emitter, global->id, variable, storage_class);
    return global->id;
}

/* Some built-ins have two names in GLSL, but an entry point can have only one variable for each. */
static Id lower_builtin_variable(Emitter *emitter, const Variable *variable)
{
    MapKey key = {variable->builtin->builtin,
                  (uint64_t)stored_type_of(variable)->id << 32 | 1u << 31 | variable->storage_class};
    const Instruction *known = map_find(&emitter->constants, key);
    if (known)
        return known->id;
    Id id = lower_variable(emitter, variable);
    map_store(emitter->arena, &emitter->constants, key, definition(emitter->module, id));
    return id;
}

Id global_id(Emitter *emitter, const Variable *variable)
{
    Id *id = &emitter->globals[variable->index];
    if (*id)
        return *id;
    if (is_overlay(variable))
        return *id = qualifier_lowering(overlay_lowering(variable))->overlay_id(emitter, variable);
    if (!variable->constness)
        return *id = (is_single_builtin(variable) ? lower_builtin_variable : lower_variable)(emitter, variable);
    if (has_constant_id(variable))
        return *id = lower_specialization_constant(emitter, variable);
    Id value = named_constant_id(emitter, variable);
    return definition(emitter->module, value)->flags & FLAG_CONSTANT ? (*id = value) : value;
}
