/* Texture lookups and image accesses. A few hooks serve all such built-ins. The sampler or image is the first argument,
 * and the others are found by their parameter names in the specification, such as 'P', 'lod' and 'offset'. A row with a
 * 'texel' parameter is a sparse lookup. */
#include "sema/program/access.h"
#include "sema/program/image.h"
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/image_type.h"
#include "spvgen/lower/memory_access.h"
#include "spvgen/lower/type.h"

enum { MOST_IMAGE_WORDS = 12, IMAGE_TYPE_FORMAT = 6 };

/* An image instruction under construction: its fixed operands, then Image Operands in the order of their mask bits. */
typedef struct {
    Emitter *emitter;
    const BuiltinStep *step;
    const Type *image;
    uint32_t words[MOST_IMAGE_WORDS], count;
    uint32_t mask_position; /* 0 until there is a mask */
} Lookup;

static Id argument(const Lookup *lookup, ArgumentName name)
{
    return argument_named(lookup->step, name);
}

static void add_word(Lookup *lookup, Id id)
{
    if (id)
        lookup->words[lookup->count++] = id;
}

static Lookup begin_lookup(Emitter *emitter, const BuiltinStep *step, Id image, Id coordinates)
{
    return (Lookup){emitter, step, step->call->operands[0]->type, {image, coordinates}, 2, 0};
}

static void add_flag(Lookup *lookup, SpvImageOperandsMask bit)
{
    if (!lookup->mask_position)
        lookup->mask_position = lookup->count++;
    lookup->words[lookup->mask_position] |= bit;
}

/* Does nothing if the id is 0. */
static void add_operand(Lookup *lookup, SpvImageOperandsMask bit, Id id)
{
    if (id)
        add_flag(lookup, bit);
    add_word(lookup, id);
}

static bool is_constant(const Lookup *lookup, Id id)
{
    return id && definition(lookup->emitter->module, id)->flags & FLAG_CONSTANT;
}

static void add_offset(Lookup *lookup)
{
    Id offset = argument(lookup, ARGUMENT_offset), offsets = argument(lookup, ARGUMENT_offsets);
    add_operand(lookup, is_constant(lookup, offset) ? SpvImageOperandsConstOffsetMask : SpvImageOperandsOffsetMask,
                offset);
    add_operand(lookup, is_constant(lookup, offsets) ? SpvImageOperandsConstOffsetsMask : SpvImageOperandsOffsetsMask,
                offsets);
}

/* A texel's type as the image's instructions have it. */
static const Type *sampled_type(const Lookup *lookup, const Type *texel)
{
    return with_scalar(texel, sampled_scalar(lookup->emitter, lookup->image));
}

static QualifierSet image_qualifiers(const Lookup *lookup)
{
    return access_qualifiers(lookup->step->call->operands[0]);
}

static void add_memory_operands(Lookup *lookup, Access access)
{
    Module *module = lookup->emitter->module;
    QualifierSet qualifiers = image_qualifiers(lookup);
    Coherence coherence = coherence_of(module, qualifiers);
    add_operand(lookup,
                access == ACCESS_WRITE ? SpvImageOperandsMakeTexelAvailableMask : SpvImageOperandsMakeTexelVisibleMask,
                coherence.scope);
    if (coherence.is_nonprivate)
        add_flag(lookup, SpvImageOperandsNonPrivateTexelMask);
    if (coherence.is_volatile)
        add_flag(lookup, SpvImageOperandsVolatileTexelMask);
    if (lookup->image->image.role == IMAGE_STORAGE && is_integer(lookup->image->scalar) && spirv_version(module) >= 14)
        add_flag(lookup, scalar_category(lookup->image->scalar) == CATEGORY_SIGNED ? SpvImageOperandsSignExtendMask
                                                                                   : SpvImageOperandsZeroExtendMask);
    if (qualifiers & QUALIFIER_BIT(nontemporal) && spirv_version(module) >= 16)
        add_flag(lookup, SpvImageOperandsNontemporalMask);
}

/* Returns the texel, or assigns it and returns the residency code. */
static Id finish_read(Lookup *lookup, SpvOp opcode, SpvOp sparse_opcode)
{
    Emitter *emitter = lookup->emitter;
    const BuiltinStep *step = lookup->step;
    add_memory_operands(lookup, ACCESS_READ);
    Effect effect = image_qualifiers(lookup) & QUALIFIER_BIT(volatile) ? EFFECT_ACTS : EFFECT_OBSERVES;
    int texel = find_argument(step->call, ARGUMENT_texel);
    if (texel < 0) {
        Id type = type_id(emitter, sampled_type(lookup, step->type));
        Id value = emit_with_effect(emitter->builder, effect, opcode, type, lookup->words, lookup->count);
        return emit_conversion(emitter, value, step->type);
    }

    const Type *texel_type =
        resolve_pattern(emitter->program->types, step->call->builtin, builtin_parameter(step->call, texel)->type);
    Id members[] = {type_id(emitter, step->type), type_id(emitter, sampled_type(lookup, texel_type))};
    Id type = intern_global(emitter->module, SpvOpTypeStruct, 0, members, 2)->id;
    Id pair = emit_with_effect(emitter->builder, effect, sparse_opcode, type, lookup->words, lookup->count);
    Id value = emit_conversion(emitter, emit_extract(emitter->builder, pair, 1), texel_type);
    store_place(emitter, &step->places[texel], emit_conversion(emitter, value, step->call->operands[texel]->type));
    return emit_extract(emitter->builder, pair, 0);
}

/* Sampling */

static Id zero_id(Emitter *emitter, Scalar scalar, uint32_t size)
{
    return numeric_constant_id(emitter->module, new_constant(emitter->arena, vector_type(scalar, size)));
}

/* GLSL 4.60, 8.9: without derivatives, the level of detail is zero. A rectangle takes no Lod, so it gets
 * a zero Grad. */
static void add_base_level(Lookup *lookup)
{
    Emitter *emitter = lookup->emitter;
    if (lookup->image->image.dimension == SpvDimRect) {
        add_operand(lookup, SpvImageOperandsGradMask, zero_id(emitter, SCALAR_FLOAT, 2));
        add_word(lookup, zero_id(emitter, SCALAR_FLOAT, 2));
        return;
    }
    Id bias = argument(lookup, ARGUMENT_bias), least = argument(lookup, ARGUMENT_lodClamp);
    Id lod = bias ? bias : zero_id(emitter, SCALAR_FLOAT, 1);
    if (least)
        lod = emit_operation(emitter->builder, STANDARD(FMax), type_of(emitter->module, lod), OPERANDS(lod, least));
    add_operand(lookup, SpvImageOperandsLodMask, lod);
}

/* Returns whether the level of detail is explicit. */
static bool add_sampling_operands(Lookup *lookup)
{
    Id lod = argument(lookup, ARGUMENT_lod), gradient = argument(lookup, ARGUMENT_dPdx);
    if (!lod && !gradient && !lookup->emitter->program->has_derivatives) {
        add_base_level(lookup);
        add_offset(lookup);
        return true;
    }
    add_operand(lookup, SpvImageOperandsBiasMask, argument(lookup, ARGUMENT_bias));
    add_operand(lookup, SpvImageOperandsLodMask, lod);
    add_operand(lookup, SpvImageOperandsGradMask, gradient);
    add_word(lookup, argument(lookup, ARGUMENT_dPdy));
    add_offset(lookup);
    add_operand(lookup, SpvImageOperandsMinLodMask, argument(lookup, ARGUMENT_lodClamp));
    return lod || gradient;
}

/* The coordinates, with the divisor straight after them, where SPIR-V wants it. */
static Id projective_coordinates(Emitter *emitter, const Type *sampler, Id position)
{
    uint32_t count = spatial_coordinates(sampler), given = source_type_of(emitter->module, position)->rows;
    if (given == count + 1)
        return position;
    uint32_t operands[] = {position, position, 0, 1, 2};
    operands[2 + count] = given - 1;
    return emit(emitter->builder, SpvOpVectorShuffle, type_id(emitter, vector_type(SCALAR_FLOAT, count + 1)), operands,
                3 + count);
}

static Id sample(Emitter *emitter, const BuiltinStep *step, bool is_projective)
{
    /* By whether it is projective, whether it compares, and whether its level of detail is explicit. */
    static const uint16_t opcodes[2][2][2] = {
        {{SpvOpImageSampleImplicitLod, SpvOpImageSampleExplicitLod},
         {SpvOpImageSampleDrefImplicitLod, SpvOpImageSampleDrefExplicitLod}},
        {{SpvOpImageSampleProjImplicitLod, SpvOpImageSampleProjExplicitLod},
         {SpvOpImageSampleProjDrefImplicitLod, SpvOpImageSampleProjDrefExplicitLod}},
    };
    static const uint16_t sparse_opcodes[2][2] = {
        {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseSampleExplicitLod},
        {SpvOpImageSparseSampleDrefImplicitLod, SpvOpImageSparseSampleDrefExplicitLod},
    };
    const Type *sampler = step->call->operands[0]->type;
    Builder *builder = emitter->builder;
    bool relaxed = builder->relaxed, compares = sampler->image.shadow;
    builder->relaxed = false; /* the texel's precision is not the coordinates' */

    Id position = argument_named(step, ARGUMENT_P), reference = argument_named(step, ARGUMENT_compare);
    if (compares && !reference)
        reference =
            emit_extract(builder, position, is_projective ? 2 : source_type_of(emitter->module, position)->rows - 1u);
    Lookup lookup = begin_lookup(emitter, step, step->arguments[0],
                                 is_projective ? projective_coordinates(emitter, sampler, position) : position);
    add_word(&lookup, reference);
    bool is_explicit = add_sampling_operands(&lookup);

    builder->relaxed = relaxed;
    return finish_read(&lookup, opcodes[is_projective][compares][is_explicit], sparse_opcodes[compares][is_explicit]);
}

Id emit_sample(Emitter *emitter, const BuiltinStep *step)
{
    return sample(emitter, step, false);
}

Id emit_projective_sample(Emitter *emitter, const BuiltinStep *step)
{
    return sample(emitter, step, true);
}

static Lookup begin_gather(Emitter *emitter, const BuiltinStep *step)
{
    Lookup lookup = begin_lookup(emitter, step, step->arguments[0], argument_named(step, ARGUMENT_P));
    Id reference = argument(&lookup, ARGUMENT_refZ), component = argument(&lookup, ARGUMENT_comp);
    add_word(&lookup, reference ? reference : component ? component : zero_id(emitter, SCALAR_INT, 1));
    return lookup;
}

Id emit_gather(Emitter *emitter, const BuiltinStep *step)
{
    Lookup lookup = begin_gather(emitter, step);
    add_operand(&lookup, emitter->program->has_derivatives ? SpvImageOperandsBiasMask : SpvImageOperandsLodMask,
                argument(&lookup, ARGUMENT_bias));
    add_operand(&lookup, SpvImageOperandsLodMask, argument(&lookup, ARGUMENT_lod));
    add_offset(&lookup);
    return lookup.image->image.shadow ? finish_read(&lookup, SpvOpImageDrefGather, SpvOpImageSparseDrefGather)
                                      : finish_read(&lookup, SpvOpImageGather, SpvOpImageSparseGather);
}

/* GL_QCOM_image_processing3, which has no sparse form. */
Id emit_patterned_gather(Emitter *emitter, const BuiltinStep *step)
{
    Lookup lookup = begin_gather(emitter, step);
    add_word(&lookup, step->operands[0]);
    add_offset(&lookup);
    return finish_read(&lookup, SpvOpImageGatherQCOM, SpvOpNop);
}

/* GL_NV_shader_texture_footprint. The instruction gives the result, and then the members of the footprint. */
Id emit_footprint(Emitter *emitter, const BuiltinStep *step)
{
    enum { MEMBER_COUNT = 5 };
    Lookup lookup = begin_lookup(emitter, step, step->arguments[0], argument_named(step, ARGUMENT_P));
    add_word(&lookup, argument(&lookup, ARGUMENT_granularity));
    add_word(&lookup, argument(&lookup, ARGUMENT_coarse));
    add_sampling_operands(&lookup);

    int index = find_argument(step->call, ARGUMENT_footprint);
    const Type *footprint = step->call->operands[index]->type;
    Id types[1 + MEMBER_COUNT] = {type_id(emitter, step->type)}, members[MEMBER_COUNT];
    for (uint32_t i = 0; i < MEMBER_COUNT; i++)
        types[1 + i] = type_id(emitter, part_type(footprint, i));
    Id type = intern_global(emitter->module, SpvOpTypeStruct, 0, types, COUNT_OF(types))->id;
    Id all = emit(emitter->builder, SpvOpImageSampleFootprintNV, type, lookup.words, lookup.count);
    for (uint32_t i = 0; i < MEMBER_COUNT; i++)
        members[i] = emit_extract(emitter->builder, all, 1 + i);
    store_place(emitter, &step->places[index],
                emit(emitter->builder, SpvOpCompositeConstruct, type_id(emitter, footprint), members, MEMBER_COUNT));
    return emit_extract(emitter->builder, all, 0);
}

Id emit_query_lod(Emitter *emitter, const BuiltinStep *step)
{
    if (!emitter->program->has_derivatives)
        return zero_id(emitter, SCALAR_FLOAT, 2);
    return emit(emitter->builder, SpvOpImageQueryLod, type_id(emitter, step->type), step->arguments, 2);
}

/* Access without filtering */

/* The first argument without its sampler, if it has one. */
Id emit_image(Emitter *emitter, const BuiltinStep *step)
{
    Id handle = step->arguments[0];
    const Instruction *type = definition(emitter->module, type_of(emitter->module, handle));
    return type->opcode == SpvOpTypeImage ? handle : EMIT(emitter->builder, SpvOpImage, type->operands[0], handle);
}

Id emit_fetch(Emitter *emitter, const BuiltinStep *step)
{
    Lookup lookup = begin_lookup(emitter, step, emit_image(emitter, step), argument_named(step, ARGUMENT_P));
    add_operand(&lookup, SpvImageOperandsLodMask, argument(&lookup, ARGUMENT_lod));
    add_offset(&lookup);
    add_operand(&lookup, SpvImageOperandsSampleMask, argument(&lookup, ARGUMENT_sample));
    return finish_read(&lookup, SpvOpImageFetch, SpvOpImageSparseFetch);
}

/* Looks at the SPIR-V value's type, because an image parameter takes the format of whichever argument is passed. */
static bool lacks_format(const Lookup *lookup)
{
    const Module *module = lookup->emitter->module;
    const Instruction *type = definition(module, type_of(module, lookup->words[0]));
    return lookup->image->image.role == IMAGE_STORAGE && type->operands[IMAGE_TYPE_FORMAT] == SpvImageFormatUnknown;
}

/* A subpass input has no coordinate argument. It is read at offset (0, 0) from the current fragment. */
Id emit_image_read(Emitter *emitter, const BuiltinStep *step)
{
    Id position = argument_named(step, ARGUMENT_P);
    Lookup lookup =
        begin_lookup(emitter, step, step->arguments[0], position ? position : zero_id(emitter, SCALAR_INT, 2));
    add_operand(&lookup, SpvImageOperandsLodMask, argument(&lookup, ARGUMENT_lod));
    add_operand(&lookup, SpvImageOperandsSampleMask, argument(&lookup, ARGUMENT_sample));
    Id result = finish_read(&lookup, SpvOpImageRead, SpvOpImageSparseRead);
    if (lacks_format(&lookup))
        need_capability(emitter->module, find_argument(step->call, ARGUMENT_texel) < 0 ? result : step->arguments[0],
                        SpvCapabilityStorageImageReadWithoutFormat);
    return result;
}

Id emit_image_write(Emitter *emitter, const BuiltinStep *step)
{
    Lookup lookup = begin_lookup(emitter, step, step->arguments[0], argument_named(step, ARGUMENT_P));
    add_word(&lookup, emit_conversion(emitter, argument(&lookup, ARGUMENT_data),
                                      vector_type(sampled_scalar(emitter, lookup.image), 4)));
    add_operand(&lookup, SpvImageOperandsLodMask, argument(&lookup, ARGUMENT_lod));
    add_operand(&lookup, SpvImageOperandsSampleMask, argument(&lookup, ARGUMENT_sample));
    add_memory_operands(&lookup, ACCESS_WRITE);
    if (lacks_format(&lookup))
        need_capability(emitter->module, step->arguments[0], SpvCapabilityStorageImageWriteWithoutFormat);
    return emit(emitter->builder, SpvOpImageWrite, 0, lookup.words, lookup.count);
}
