#include "spvgen/lower/conversion.h"

#include "spvgen/lower/constructor.h"
#include "spvgen/lower/operator.h"
#include "spvgen/lower/type.h"

/* OpSpecConstantOp allows no OpBitcast, and before SPIR-V 1.4 no OpUConvert. So a specialization constant changes
 * signedness by adding zero, and is zero-extended by OpSConvert and a mask. */
static Id convert_integer(Emitter *emitter, Id value, const Type *from, const Type *to)
{
    Builder *builder = emitter->builder;
    uint32_t from_width = scalar_width(from->scalar), to_width = scalar_width(to->scalar);
    bool is_specialized = definition(emitter->module, value)->flags & FLAG_SPECIALIZED;
    Id type = type_id(emitter, to);
    if (from_width == to_width)
        return is_specialized ? EMIT(builder, SpvOpIAdd, type, value, uniform_id(emitter, to, 0))
                              : EMIT(builder, SpvOpBitcast, type, value);
    bool from_unsigned = scalar_category(from->scalar) == CATEGORY_UNSIGNED;
    const Type *wide = with_scalar(to, integer_scalar(to_width, CATEGORY_UNSIGNED));
    bool has_unsigned_form = !is_specialized || spirv_version(emitter->module) >= 14;
    if (from_unsigned && has_unsigned_form && (to == wide || to_width > from_width))
        return emit_conversion(emitter, EMIT(builder, SpvOpUConvert, type_id(emitter, wide), value), to);
    value = EMIT(builder, SpvOpSConvert, type, value);
    if (from_unsigned && to_width > from_width)
        value = EMIT(builder, SpvOpBitwiseAnd, type, value,
                     uniform_id(emitter, to, (double)wrap_to_width(from->scalar, UINT64_MAX)));
    return value;
}

SpvOp conversion_opcode(Scalar from, Scalar to)
{
    if (is_float(from))
        return is_float(to)                             ? SpvOpFConvert
               : scalar_category(to) == CATEGORY_SIGNED ? SpvOpConvertFToS
                                                        : SpvOpConvertFToU;
    if (is_float(to))
        return scalar_category(from) == CATEGORY_SIGNED ? SpvOpConvertSToF : SpvOpConvertUToF;
    return scalar_width(from) == scalar_width(to)     ? SpvOpBitcast
           : scalar_category(from) == CATEGORY_SIGNED ? SpvOpSConvert
                                                      : SpvOpUConvert;
}

/* The scalar to pass through on the way, or `to` if one instruction will do. A storage-only scalar can only change its
 * width, and a float cannot turn directly into another float of its own width. */
static Scalar intermediate_scalar(const Emitter *emitter, Scalar from, Scalar to)
{
    uint32_t storage_only = emitter->module->storage_only;
    Scalar narrow = storage_only >> from & 1 ? from : to, other = narrow == from ? to : from;
    if (storage_only >> narrow & 1 &&
        (other == SCALAR_BOOL || is_float(other) != is_float(narrow) || scalar_width(other) == scalar_width(narrow)))
        return is_float(narrow) ? SCALAR_FLOAT : integer_scalar(32, scalar_category(narrow));
    return is_float(from) && is_float(to) && scalar_width(from) == scalar_width(to) ? SCALAR_FLOAT : to;
}

static Id convert_components(Emitter *emitter, Id value, const Type *from, const Type *to)
{
    Builder *builder = emitter->builder;
    Scalar via = intermediate_scalar(emitter, from->scalar, to->scalar);
    if (via != to->scalar)
        return emit_conversion(emitter, emit_conversion(emitter, value, with_scalar(to, via)), to);
    if (to->scalar == SCALAR_BOOL) {
        Id zero = uniform_id(emitter, from, 0);
        return EMIT(builder, is_float(from->scalar) ? SpvOpFUnordNotEqual : SpvOpINotEqual, type_id(emitter, to), value,
                    zero);
    }
    if (from->scalar == SCALAR_BOOL) {
        Id one = uniform_id(emitter, to, 1);
        return emit_select(emitter, value, one, uniform_id(emitter, to, 0));
    }
    if (is_integer(from->scalar) && is_integer(to->scalar))
        return convert_integer(emitter, value, from, to);
    return EMIT(builder, conversion_opcode(from->scalar, to->scalar), type_id(emitter, to), value);
}

static SpvOp address_opcode(const Type *from, const Type *to)
{
    if (to->kind == TYPE_OPAQUE)
        return SpvOpConvertUToAccelerationStructureKHR;
    return from->kind == TYPE_SCALAR ? SpvOpConvertUToPtr : to->kind == TYPE_SCALAR ? SpvOpConvertPtrToU : SpvOpBitcast;
}

Id emit_conversion(Emitter *emitter, Id value, const Type *to)
{
    Builder *builder = emitter->builder;
    const Type *from = source_type_of(emitter->module, value);
    if (is_same_type(from, to))
        return value;
    if (is_vector_container(to)) /* two GLSL vector containers may be one SPIR-V type */
        return from->scalar == to->scalar ? value
                                          : convert_components(emitter, value, with_scalar(to, from->scalar), to);
    if (to->kind == TYPE_CONTAINER)
        return type_lowering(to)->convert(emitter, value, from, to);
    if (!is_numeric(from) || !is_numeric(to))
        return emit_with_effect(builder, EFFECT_PURE, address_opcode(from, to), type_id(emitter, to), &value, 1);
    if (to->kind != TYPE_MATRIX)
        return convert_components(emitter, value, from, to);
    Id columns[4];
    for (uint32_t i = 0; i < to->columns; i++)
        columns[i] = emit_conversion(emitter, emit_extract(builder, value, i), part_type(to, 0));
    return emit(builder, SpvOpCompositeConstruct, type_id(emitter, to), columns, to->columns);
}
