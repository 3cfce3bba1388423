#include "spvgen/lower/constructor.h"

#include "spvgen/lower/conversion.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/type.h"

Id emit_repeated(Emitter *emitter, Id value, const Type *shape)
{
    const Type *from = source_type_of(emitter->module, value);
    if (!is_vector_container(shape) || from->kind != TYPE_SCALAR)
        return emit_splat(emitter->builder, value, shape->kind == TYPE_VECTOR ? shape->rows : 1);
    Id type = type_id(emitter, with_scalar(shape, from->scalar));
    if (!shape->is_counted)
        return EMIT(emitter->builder, SpvOpCompositeConstructReplicateEXT, type, value);
    Id *parts = arena_reserve(emitter->arena, shape->scalar_count * sizeof(Id));
    for (uint32_t i = 0; i < shape->scalar_count; i++)
        parts[i] = value;
    return emit(emitter->builder, SpvOpCompositeConstruct, type, parts, shape->scalar_count);
}

Id uniform_id(Emitter *emitter, const Type *type, double value)
{
    if (is_vector_container(type))
        return emit_repeated(emitter, uniform_id(emitter, component_type(type), value), type);
    return numeric_constant_id(emitter->module, uniform_constant(emitter->arena, type, value));
}

/* An iterator over the components of a list of values. */
typedef struct {
    Emitter *emitter;
    const Id *next;
    uint32_t used; /* of the value at `next` */
} Components;

/* Takes at least one and at most `most` components, as a scalar or a vector. */
static Id take_components(Components *components, uint32_t most, uint32_t *taken)
{
    Builder *builder = components->emitter->builder;
    Id value = *components->next;
    const Type *type = source_type_of(builder->module, value);
    uint32_t row = components->used % type->rows;
    if (type->kind == TYPE_MATRIX || type->kind == TYPE_CONTAINER)
        value = emit_extract(builder, value, components->used / type->rows);
    *taken = type->rows - row < most ? type->rows - row : most;
    components->used += *taken;
    if (components->used == type->scalar_count)
        *components = (Components){components->emitter, components->next + 1, 0};
    if (*taken == type->rows)
        return value;
    if (*taken == 1)
        return emit_extract(builder, value, row);
    return emit(builder, SpvOpVectorShuffle, numeric_type_id(builder->module, vector_type(type->scalar, *taken)),
                (uint32_t[]){value, value, row, row + 1, row + 2}, 2 + *taken);
}

static Id take_vector(Components *components, const Type *type)
{
    Id pieces[4] = {0};
    uint32_t count = 0;
    for (uint32_t missing = type->rows, taken; missing; missing -= taken)
        pieces[count++] = take_components(components, missing, &taken);
    return count == 1 ? pieces[0]
                      : emit(components->emitter->builder, SpvOpCompositeConstruct, type_id(components->emitter, type),
                             pieces, count);
}

/* A column of a matrix built from one scalar, which fills the diagonal, or from a matrix, padded with the identity. */
static Id derived_column(Emitter *emitter, const Type *type, Id source, uint32_t column)
{
    const Type *from = source_type_of(emitter->module, source);
    Id pieces[5] = {0};
    uint32_t count = 0, row = 0;
    if (from->kind == TYPE_MATRIX && column < from->columns) {
        pieces[count++] = emit_extract(emitter->builder, source, column);
        row = from->rows;
    }
    for (; row < type->rows; row++)
        pieces[count++] =
            row == column && from->kind == TYPE_SCALAR
                ? source
                : scalar_constant_id(emitter->module, type->scalar, encode_float(type->scalar, row == column));
    return take_vector(&(Components){emitter, pieces, 0}, part_type(type, 0));
}

/* Where only one of two lengths is specialized, it is taken to equal the other. */
static Id construct_vector_container(Emitter *emitter, const Type *type, const Id *values, uint32_t count)
{
    const Type *first = source_type_of(emitter->module, values[0]);
    Id result_type = type_id(emitter, type);
    if (count == 1 && (first->kind == TYPE_SCALAR || type_of(emitter->module, values[0]) == result_type))
        return emit_repeated(emitter, values[0], type);
    bool is_recast = count == 1 && is_vector_container(first);
    if (is_recast && !first->is_counted && !type->is_counted) {
        if (type->scalar != SCALAR_BOOL)
            return EMIT(emitter->builder, SpvOpBitcast, result_type, values[0]);
        Id numbers = emit_conversion(emitter, values[0], with_scalar(first, SCALAR_UINT));
        return emit_conversion(emitter,
                               construct_vector_container(emitter, with_scalar(type, SCALAR_UINT), &numbers, 1), type);
    }
    Components components = {emitter, values, 0};
    uint32_t length = (is_recast && !type->is_counted ? first : type)->scalar_count;
    Id *parts = arena_reserve(emitter->arena, length * sizeof(Id));
    for (uint32_t i = 0, taken; i < length; i++)
        parts[i] = is_recast ? emit_extract(emitter->builder, values[0], i) : take_components(&components, 1, &taken);
    return emit(emitter->builder, SpvOpCompositeConstruct, result_type, parts, length);
}

Id lower_constructor(Emitter *emitter, const Expression *expression)
{
    const Type *type = expression->type, *first = expression->operands[0]->type;
    uint32_t count = expression->operand_count;
    check_limit(emitter->context, expression->range, "elements in a constructor", count, MOST_CONSTITUENTS);
    Id *values = arena_reserve(emitter->arena, count * sizeof(Id));
    for (uint32_t i = 0; i < count; i++)
        values[i] = lower_value(emitter, expression->operands[i]);
    if (type->kind == TYPE_IMAGE) {
        Id sampled = type_id(emitter, type);
        return emitter->context->options.combine_samplers ||
                       definition(emitter->module, sampled)->opcode == SpvOpTypeImage
                   ? values[0]
                   : emit(emitter->builder, SpvOpSampledImage, sampled, values, 2);
    }
    if (is_vector_container(type))
        return construct_vector_container(emitter, type, values, count);
    if (!is_numeric(type))
        return emit(emitter->builder, SpvOpCompositeConstruct, type_id(emitter, type), values, count);
    if (first == type)
        return values[0];

    Components components = {emitter, values, 0};
    bool is_derived = count == 1 && (first->kind == TYPE_SCALAR || first->kind == TYPE_MATRIX);
    if (type->kind != TYPE_MATRIX)
        return count == 1 && first->kind == TYPE_SCALAR ? emit_splat(emitter->builder, values[0], type->rows)
                                                        : take_vector(&components, type);
    Id columns[4];
    for (uint32_t i = 0; i < type->columns; i++)
        columns[i] =
            is_derived ? derived_column(emitter, type, values[0], i) : take_vector(&components, part_type(type, 0));
    return emit(emitter->builder, SpvOpCompositeConstruct, type_id(emitter, type), columns, type->columns);
}
