/* SPV_QCOM_image_processing and image_processing2. A texture of weights or blocks, or its sampler, must be loaded from
 * a pointer that has a special decoration. No ordinary lookup may share that load or its access chain, so these hooks
 * emit both afresh. */
#include "spvgen/lower/builtin.h"

static void decorate_once(Module *module, Id pointer, SpvDecoration decoration)
{
    const uint32_t operands[] = {pointer, decoration};
    uint32_t hash = hash_instruction(SpvOpDecorate, 0, operands, 2);
    if (!find_shared(module, hash, SpvOpDecorate, 0, operands, 2))
        share_instruction(module, add_instruction(module, &module->annotations, SpvOpDecorate, 0, operands, 2), hash,
                          NULL);
}

static Instruction *repeat(Builder *builder, const Instruction *original)
{
    Instruction *copy =
        append_instruction(builder, original->opcode, original->type, original->operands, original->count);
    copy->flags = original->flags;
    copy->effect = original->effect;
    return copy;
}

/* Other elements of the array may be ordinary textures, so the decoration is for this access chain alone. */
static Id repeat_chain(Builder *builder, const Instruction *chain)
{
    Module *module = builder->module;
    Id copy = repeat(builder, chain)->id;
    for (uint32_t i = constant_of(module, chain->operands[1]) ? 0 : module->descriptor_accesses.count; i--;) {
        DescriptorAccess pick = module->descriptor_accesses.items[i];
        if (pick.pointer == chain->id) {
            PUSH(module->arena, &module->descriptor_accesses, (DescriptorAccess){copy, pick.index_count, pick.array});
            break;
        }
    }
    return copy;
}

/* Returns the handle, loaded again from a pointer that has the decorations. `second` may be 0. */
static Id load_decorated(Builder *builder, Id handle, SpvDecoration first, SpvDecoration second)
{
    Module *module = builder->module;
    const Instruction *load = definition(module, handle);
    uint8_t nonuniform = load->flags & FLAG_NONUNIFORM;
    while (load->opcode == SpvOpCopyObject)
        load = definition(module, load->operands[0]);
    if (load->opcode != SpvOpLoad)
        return handle;
    const Instruction *source = definition(module, load->operands[0]);
    Id pointer = source->opcode == SpvOpAccessChain ? repeat_chain(builder, source) : source->id;
    decorate_once(module, pointer, first);
    if (second)
        decorate_once(module, pointer, second);
    Instruction *copy = repeat(builder, load);
    copy->operands[0] = pointer;
    copy->flags |= nonuniform;
    return copy->id;
}

/* `of_sampler` may be 0. */
static Id set_aside(Builder *builder, Id handle, SpvDecoration of_texture, SpvDecoration of_sampler)
{
    const Instruction *pair = definition(builder->module, handle);
    if (pair->opcode != SpvOpSampledImage)
        return load_decorated(builder, handle, of_texture, of_sampler);
    Id texture = load_decorated(builder, pair->operands[0], of_texture, 0);
    Id sampler = of_sampler ? load_decorated(builder, pair->operands[1], of_sampler, 0) : pair->operands[1];
    Instruction *copy = repeat(builder, pair);
    copy->operands[0] = texture;
    copy->operands[1] = sampler;
    return copy->id;
}

Id emit_weight_texture(Emitter *emitter, const BuiltinStep *step)
{
    return set_aside(emitter->builder, step->operands[0], SpvDecorationWeightTextureQCOM, 0);
}

Id emit_block_texture(Emitter *emitter, const BuiltinStep *step)
{
    return set_aside(emitter->builder, step->operands[0], SpvDecorationBlockMatchTextureQCOM, 0);
}

/* The sampler holds the size of the window. */
Id emit_window_texture(Emitter *emitter, const BuiltinStep *step)
{
    return set_aside(emitter->builder, step->operands[0], SpvDecorationBlockMatchTextureQCOM,
                     SpvDecorationBlockMatchSamplerQCOM);
}
