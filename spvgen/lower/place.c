#include "spvgen/lower/place.h"

#include "sema/program/access.h"
#include "sema/program/overlay.h"
#include "spvgen/analysis/nonuniform.h"
#include "spvgen/analysis/promotable.h"
#include "spvgen/ir/memory.h"
#include "spvgen/lower/aggregate.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/memory_access.h"
#include "spvgen/lower/qualifier.h"
#include "spvgen/lower/type.h"
#include "spvgen/lower/variable.h"

static Place value_place(Emitter *emitter, const Type *type, Id value)
{
    return (Place){.kind = PLACE_VALUE,
                   .base = value,
                   .type = type,
                   .storage_class = SpvStorageClassFunction,
                   .stored_type = type_of(emitter->module, value)};
}

static Place slot_place(Emitter *emitter, const Type *type, SlotIndex slot)
{
    return (Place){.kind = PLACE_SLOT,
                   .base = slot,
                   .type = type,
                   .storage_class = SpvStorageClassFunction,
                   .stored_type = type_id(emitter, type)};
}

Place memory_place(Emitter *emitter, const Type *type, Id pointer)
{
    const Instruction *pointer_type = definition(emitter->module, type_of(emitter->module, pointer));
    return (Place){.kind = PLACE_MEMORY,
                   .base = pointer,
                   .type = type,
                   .storage_class = pointer_type->operands[0],
                   .stored_type = pointer_type->operands[1]};
}

/* The memory qualifiers on a variable that holds a reference are about what it refers to. */
static QualifierSet own_qualifiers(QualifierSet words, const Type *type)
{
    return without_arrays(type)->kind == TYPE_REFERENCE ? words & ~qualifier_groups[GROUP_MEMORY] : words;
}

static void find_home(Emitter *emitter, const Variable *variable, Place *place)
{
    const Home *home = variable->is_global ? NULL : &emitter->frame->homes[variable->index];
    if (!home && is_unchanging_global(emitter, variable))
        *place = value_place(emitter, variable->type, lower_value(emitter, variable->initializer));
    else if (!home || home->kind == HOME_MEMORY)
        *place = memory_place(emitter, variable->type, home ? home->memory : global_id(emitter, variable));
    else if (home->kind == HOME_SLOT)
        *place = slot_place(emitter, variable->type, home->slot);
    else
        *place = value_place(emitter, variable->type, home->value);
}

static Place overlay_place(Emitter *emitter, const Variable *overlay)
{
    uint8_t lowering = overlay_lowering(overlay);
    Place place = qualifier_lowering(lowering)->overlay_place(emitter, overlay);
    place.lowering = lowering;
    return place;
}

static void find_variable(Emitter *emitter, const Variable *variable, Place *place)
{
    if (is_overlay(variable)) {
        *place = overlay_place(emitter, variable);
        return;
    }
    find_home(emitter, variable, place);
    place->variable = variable;
    place->qualifiers = own_qualifiers(variable->qualifiers.words, variable->type);
}

Place variable_place(Emitter *emitter, const Variable *variable)
{
    Place place;
    find_variable(emitter, variable, &place);
    return place;
}

static Place dereference(Emitter *emitter, const Expression *expression)
{
    const Expression *reference = expression->operands[0];
    if (is_block_handle(reference->type)) {
        Place descriptor;
        lower_place(emitter, reference, &descriptor);
        return qualifier_lowering(descriptor.lowering)
            ->open_block(emitter, &descriptor, expression->type, declared_qualifiers(reference)->layout);
    }
    Place place = memory_place(emitter, expression->type, lower_value(emitter, reference));
    place.qualifiers = expression->qualifiers;
    place.rule = block_rule(expression->type->structure);
    place.alignment = reference_alignment(reference->type);
    return place;
}

static void step_into(Emitter *emitter, Place *place, Id index, uint32_t part)
{
    PUSH(emitter->arena, &place->indices, index);
    place->stored_type = part_type_id(emitter->module, place->stored_type, part);
    place->type = part_type(place->type, part);
}

static void advance_alignment(Place *place, uint64_t distance)
{
    uint64_t combined = place->alignment | distance;
    place->alignment = (uint32_t)(combined & -combined);
}

void select_member(Emitter *emitter, Place *place, uint32_t index)
{
    const Member *member = &place->type->structure->members.items[index];
    if (place->alignment)
        advance_alignment(place, lay_out_struct(emitter->arena, place->type->structure, place->rule)->offsets[index]);
    place->rule = member_rule(member, place->rule);
    place->qualifiers |= member->qualifiers.words;
    step_into(emitter, place, scalar_constant_id(emitter->module, SCALAR_INT, index), index);
}

Place temporary_place(Emitter *emitter, const Type *type)
{
    return memory_place(emitter, type, new_temporary(emitter, type, NULL));
}

Place new_slot_place(Emitter *emitter, const Type *type)
{
    return slot_place(emitter, type, new_slot(&emitter->ssa, type_id(emitter, type)));
}

Place scratch_place(Emitter *emitter, const Type *type)
{
    if (can_assign_slot(emitter, type))
        return new_slot_place(emitter, type);
    Place place = temporary_place(emitter, type);
    if (emitter->builder->relaxed && takes_relaxed_precision(emitter->module, place.stored_type))
        relax(emitter->module, definition(emitter->module, place.base));
    return place;
}

/* Puts a constant in memory. Drivers recognize a lookup table in glslang's two forms: a variable that is
 * stored once before its loads or, from SPIR-V 1.4, a NonWritable variable with an initializer. Returns that
 * store or that variable. */
static Instruction *copy_table(Emitter *emitter, const Type *type, Id table)
{
    Builder *builder = emitter->builder;
    if (spirv_version(emitter->module) < 14)
        return append_instruction(builder, SpvOpStore, 0, OPERANDS(new_temporary(emitter, type, NULL), table));
    Id variable = new_local(builder, type_of(emitter->module, table), table);
    decorate(emitter->module, variable, OPERANDS(SpvDecorationNonWritable));
    return definition(emitter->module, variable);
}

Place value_in_memory(Emitter *emitter, const Type *type, Id value)
{
    Builder *builder = emitter->builder;
    if (!(definition(emitter->module, value)->flags & FLAG_CONSTANT) || !builder->block) {
        Place place = temporary_place(emitter, type);
        EMIT(builder, SpvOpStore, 0, place.base, value);
        return place;
    }
    MapKey key = {value, builder->code->prologue.items[0]->id};
    Instruction *copy = map_find(&emitter->constant_copies, key);
    if (!copy || !dominates_insertion_point(builder, copy))
        map_store(emitter->arena, &emitter->constant_copies, key, copy = copy_table(emitter, type, value));
    Place place = memory_place(emitter, type, copy->id ? copy->id : copy->operands[0]);
    place.qualifiers = QUALIFIER_BIT(const);
    return place;
}

static void move_to_memory(Emitter *emitter, Place *place)
{
    QualifierSet nonuniform = place->qualifiers & QUALIFIER_BIT(nonuniformEXT);
    *place = value_in_memory(emitter, place->type, load_place(emitter, place));
    place->qualifiers |= nonuniform;
}

static bool is_index_in_range(const Place *place, const Constant *index)
{
    bool is_unbounded = place->type->kind == TYPE_CONTAINER && !place->type->is_counted;
    return index && (is_unbounded || (uint64_t)constant_integer(index, 0) < part_count(place->type));
}

void select_element(Emitter *emitter, Place *place, Id index)
{
    Module *module = emitter->module;
    if (place->swizzle_size) {
        Constant *components = new_constant(emitter->arena, vector_type(SCALAR_UINT, place->swizzle_size));
        for (uint32_t i = 0; i < place->swizzle_size; i++)
            components->bits[i] = place->swizzle[i];
        place->swizzle_size = 0;
        const Constant *known = constant_of(module, index);
        if (known && known->bits[0] < components->type->rows) {
            index = uint_id(module, (uint32_t)components->bits[known->bits[0]]);
        } else {
            Id choices = numeric_constant_id(module, components);
            index =
                EMIT(emitter->builder, SpvOpVectorExtractDynamic, type_id(emitter, SCALAR_TYPE(UINT)), choices, index);
        }
    }
    const Type *type = place->type;
    const Constant *known = constant_of(module, index);
    if (place->kind == PLACE_VALUE && type->kind != TYPE_VECTOR && !is_index_in_range(place, known))
        move_to_memory(emitter, place);
    if (place->alignment) {
        bool by_stride = type->kind == TYPE_ARRAY || (type->kind == TYPE_MATRIX && !place->rule.row_major);
        uint64_t stride =
            by_stride ? measure_type(emitter->arena, type, place->rule).stride : scalar_width(type->scalar) / 8;
        advance_alignment(place, known && !place->rule.row_major ? stride * known->bits[0] : stride);
    }
    if (place->kind == PLACE_SLOT && type->kind != TYPE_VECTOR && !known) {
        place->kind = PLACE_MEMORY;
        place->base = emitter->frame->homes[place->variable->index].memory;
    }
    /* A folded index may be out of range in code that never runs, and would make an OpCompositeExtract invalid. */
    if (known && (place->kind == PLACE_SLOT || type->kind == TYPE_VECTOR) && !is_index_in_range(place, known))
        index = uint_id(module, 0);
    step_into(emitter, place, index, 0);
}

static void select_components(Emitter *emitter, Place *place, const Expression *swizzle)
{
    uint32_t size = swizzle->type->rows;
    uint8_t components[4] = {0};
    for (uint32_t i = 0; i < size; i++)
        components[i] = place->swizzle_size ? place->swizzle[swizzle->swizzle[i]] : swizzle->swizzle[i];
    memcpy(place->swizzle, components, sizeof components);
    place->swizzle_size = size == 1 ? 0 : (uint8_t)size;
    if (size == 1 && place->type->kind == TYPE_VECTOR)
        select_element(emitter, place, uint_id(emitter->module, components[0]));
    else if (place->type->kind == TYPE_SCALAR && size > 1) /* it repeats a component, so it is only ever read */
        *place = value_place(emitter, swizzle->type, load_place(emitter, place));
}

static bool is_descriptor_array(const Place *place)
{
    return place->kind == PLACE_MEMORY && place->variable && place->variable->type->kind == TYPE_ARRAY &&
           (is_uniform_constant(place->storage_class) ? place->variable->type->contains & CONTAINS_OPAQUE
                                                      : place->storage_class == SpvStorageClassUniform ||
                                                            place->storage_class == SpvStorageClassStorageBuffer);
}

/* Whether it is a whole descriptor or an array of them, and not something inside one. */
static bool is_descriptor_type(const Type *type)
{
    return type->contains & CONTAINS_OPAQUE || block_of(type);
}

static void select_index(Emitter *emitter, Place *place, const Expression *index)
{
    if (emitter->program->uses_nonuniform && is_descriptor_array(place) && is_descriptor_type(place->type))
        place->picks_nonuniformly |= is_nonuniform_expression(index);
    select_element(emitter, place, lower_value(emitter, index));
    if (place->lowering && block_of(place->type))
        *place = qualifier_lowering(place->lowering)->open_block(emitter, place, place->type, NULL);
}

static void select_part(Emitter *emitter, Place *place, const Expression *access)
{
    if (access->kind == EXPRESSION_MEMBER)
        select_member(emitter, place, access->member);
    else if (access->kind == EXPRESSION_SWIZZLE)
        select_components(emitter, place, access);
    else
        select_index(emitter, place, access->operands[1]);
}

void lower_place(Emitter *emitter, const Expression *expression, Place *place)
{
    if (expression->kind == EXPRESSION_VARIABLE && !expression->constness) {
        find_variable(emitter, expression->variable, place);
    } else if (expression->kind == EXPRESSION_DEREFERENCE) {
        *place = dereference(emitter, expression);
    } else if (expression->kind == EXPRESSION_NONUNIFORM) {
        lower_place(emitter, expression->operands[0], place);
        place->qualifiers |= QUALIFIER_BIT(nonuniformEXT);
        place->picks_nonuniformly |= is_descriptor_type(place->type);
    } else if (!is_access(expression) || expression->constness == CONSTNESS_CONSTANT) {
        *place = value_place(emitter, expression->type, lower_value(emitter, expression));
    } else {
        emitter->depth++;
        lower_place(emitter, expression->operands[0], place);
        select_part(emitter, place, expression);
        emitter->depth--;
    }
}

/* The base, then the indices, after `room` words that the caller fills. */
static uint32_t *path_operands(Emitter *emitter, const Place *place, uint32_t room, Id base, uint32_t count,
                               bool as_literals)
{
    uint32_t *operands = arena_reserve(emitter->arena, (room + 1 + count) * sizeof(uint32_t));
    operands[room] = base;
    for (uint32_t i = 0; i < count; i++)
        operands[room + 1 + i] = as_literals ? (uint32_t)constant_of(emitter->module, place->indices.items[i])->bits[0]
                                             : place->indices.items[i];
    return operands;
}

static void note_descriptor_access(Module *module, const Place *place, Id pointer)
{
    DescriptorAccess access = {pointer, 0, place->variable};
    bool is_dynamic = false;
    for (const Type *type = place->variable->type;
         type->kind == TYPE_ARRAY && access.index_count < place->indices.count; type = type->element)
        is_dynamic |= !constant_of(module, place->indices.items[access.index_count++]);
    if (is_dynamic)
        PUSH(module->arena, &module->descriptor_accesses, access);
    if (is_dynamic && (place->picks_nonuniformly || place->qualifiers & QUALIFIER_BIT(nonuniformEXT))) {
        module->has_nonuniform = true;
        definition(module, pointer)->flags |= FLAG_NONUNIFORM;
    }
}

Id place_pointer(Emitter *emitter, const Place *place)
{
    uint32_t count = place->indices.count;
    if (place->kind == PLACE_VALUE)
        return value_in_memory(emitter, place->type, load_place(emitter, place)).base;
    if (!count)
        return place->base;
    if (place->base_type) {
        uint32_t *operands = path_operands(emitter, place, 1, place->base, count, false);
        operands[0] = place->base_type;
        return emit_with_effect(emitter->builder, EFFECT_PURE, SpvOpUntypedAccessChainKHR,
                                type_of(emitter->module, place->base), operands, 2 + count);
    }
    Id pointer = emit_with_effect(emitter->builder, EFFECT_PURE, SpvOpAccessChain,
                                  pointer_type_id(emitter->module, place->storage_class, place->stored_type),
                                  path_operands(emitter, place, 0, place->base, count, false), 1 + count);
    if (is_descriptor_array(place))
        note_descriptor_access(emitter->module, place, pointer);
    return pointer;
}

/* In a value, only the last index can be dynamic, and only into a vector. Returns it, or 0. */
static Id dynamic_index(const Emitter *emitter, const Place *place)
{
    return place->indices.count && !constant_of(emitter->module, LAST(&place->indices)) ? LAST(&place->indices) : 0;
}

static Id extract_path(Emitter *emitter, const Place *place, Id whole, uint32_t count)
{
    if (!count)
        return whole;
    uint32_t *operands = path_operands(emitter, place, 0, whole, count, true);
    Id type = type_of(emitter->module, whole);
    for (uint32_t i = 0; i < count; i++)
        type = part_type_id(emitter->module, type, operands[1 + i]);
    return emit(emitter->builder, SpvOpCompositeExtract, type, operands, 1 + count);
}

/* GLSL 4.60, 4.10: every memory qualifier but these three is about what other invocations do to the memory. */
static bool is_coherent(const Place *place)
{
    const QualifierSet harmless = QUALIFIER_BIT(readonly) | QUALIFIER_BIT(writeonly) | QUALIFIER_BIT(restrict);
    for (QualifierSet words = place->qualifiers & ~harmless; words; words &= words - 1)
        if (qualifier_rows[lowest_bit(words)].group == GROUP_MEMORY)
            return true;
    return false;
}

/* Whether the builder may keep track of what the memory holds. Shared variables are implicitly coherent. */
static bool is_trackable(const Emitter *emitter, const Place *place)
{
    SpvStorageClass storage = place->variable ? place->variable->storage_class : place->storage_class;
    bool is_own =
        storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate || storage == SpvStorageClassOutput;
    bool is_buffer = storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPhysicalStorageBuffer;
    return emitter->builder->shares && (is_own || is_buffer) && !(place->type->contains & CONTAINS_OPAQUE) &&
           !must_stay_in_memory(place->type) && !(place->qualifiers & QUALIFIERS_by_reference) && !is_coherent(place);
}

/* A by-reference parameter may alias any variable, so an access through one discards all that is known about memory. */
static Id pointer_for_access(Emitter *emitter, const Place *place)
{
    if (place->qualifiers & QUALIFIERS_by_reference)
        forget_memory(emitter->builder);
    return place_pointer(emitter, place);
}

Id load_memory(Emitter *emitter, const Place *place)
{
    Id pointer = pointer_for_access(emitter, place);
    bool tracks = is_trackable(emitter, place);
    Id value = tracks ? recall_memory(emitter->builder, pointer) : 0;
    if (value)
        return value;
    value = emit_load(emitter, place, pointer, place->stored_type);
    if (tracks)
        remember_load(emitter->builder, pointer, value);
    return value;
}

void store_memory(Emitter *emitter, const Place *place, Id value)
{
    Id pointer = pointer_for_access(emitter, place);
    bool tracks = is_trackable(emitter, place);
    if (tracks && place->storage_class == SpvStorageClassFunction && recall_memory(emitter->builder, pointer) == value)
        return;
    emit_store(emitter, place, pointer, value);
    if (tracks)
        remember_store(emitter->builder, pointer, value);
}

/* Whether this is a component of an input vector. One load of the vector then serves all, with no access chain. */
static bool is_input_component(const Emitter *emitter, const Place *place)
{
    return emitter->builder->shares && place->storage_class == SpvStorageClassInput && place->indices.count == 1 &&
           place->variable->type->kind == TYPE_VECTOR && !dynamic_index(emitter, place) &&
           !(place->type->contains & emitter->module->storage_only);
}

/* Like glslc -O, keeps unused reads of built-ins in ray stages, so that tools which inspect the module see the same. */
static Id keep_if_builtin(Emitter *emitter, const Place *place, Id loaded)
{
    Instruction *load = definition(emitter->module, loaded);
    if (place->variable && place->variable->builtin && emitter->context->stage >= STAGE_RAY_GENERATION &&
        load->opcode == SpvOpLoad && load->effect > EFFECT_CONVERGENT)
        load->effect = EFFECT_CONVERGENT;
    return loaded;
}

bool is_laid_out(Emitter *emitter, const Place *place)
{
    const Type *type = place->type;
    return (is_aggregate(type) || type->kind == TYPE_CONTAINER) && !(type->contains & CONTAINS_OPAQUE) &&
           place->stored_type != type_id(emitter, type);
}

/* 'nonuniformEXT' around a load is about the value, and not about the descriptor that it is loaded from. */
static Id load_from_memory(Emitter *emitter, const Place *place)
{
    if (place->qualifiers & QUALIFIER_BIT(nonuniformEXT)) {
        Place plain = *place;
        plain.qualifiers &= ~QUALIFIER_BIT(nonuniformEXT);
        return load_from_memory(emitter, &plain);
    }
    if ((is_aggregate(place->type) && can_be_ssa_value(place->type)) || is_laid_out(emitter, place))
        return load_aggregate(emitter, place);
    Id stored = keep_if_builtin(emitter, place, load_memory(emitter, place));
    if (!is_numeric(place->type))
        return stored;
    if (place->type->rows == source_type_of(emitter->module, stored)->rows)
        return emit_conversion(emitter, stored, place->type);
    /* gl_SubGroupEqMaskARB and the other masks are stored as a uvec4. */
    Id low =
        EMIT(emitter->builder, SpvOpVectorShuffle, type_id(emitter, vector_type(SCALAR_UINT, 2)), stored, stored, 0, 1);
    return EMIT(emitter->builder, SpvOpBitcast, type_id(emitter, place->type), low);
}

static Id load_unswizzled(Emitter *emitter, const Place *place)
{
    if (is_input_component(emitter, place)) {
        Place vector = variable_place(emitter, place->variable);
        return extract_path(emitter, place, keep_if_builtin(emitter, place, load_memory(emitter, &vector)), 1);
    }
    if (place->kind == PLACE_MEMORY)
        return load_from_memory(emitter, place);
    Id index = dynamic_index(emitter, place);
    Id whole = place->kind == PLACE_SLOT ? read_slot(&emitter->ssa, place->base) : place->base;
    Id value = extract_path(emitter, place, whole, place->indices.count - (index != 0));
    return index ? EMIT(emitter->builder, SpvOpVectorExtractDynamic, place->stored_type, value, index) : value;
}

Id load_place(Emitter *emitter, const Place *place)
{
    Id value = load_unswizzled(emitter, place);
    const uint8_t *swizzle = place->swizzle;
    if (place->swizzle_size && place->type->kind == TYPE_SCALAR)
        value = emit_splat(emitter->builder, value, place->swizzle_size);
    else if (place->swizzle_size)
        value =
            emit(emitter->builder, SpvOpVectorShuffle,
                 type_id(emitter, vector_type(place->type->scalar, place->swizzle_size)),
                 (uint32_t[]){value, value, swizzle[0], swizzle[1], swizzle[2], swizzle[3]}, 2u + place->swizzle_size);
    return place->qualifiers & QUALIFIER_BIT(nonuniformEXT) ? emit_nonuniform(emitter->builder, value) : value;
}

static void store_in_slot(Emitter *emitter, const Place *place, Id value)
{
    ASSERT(!dynamic_index(emitter, place)); /* find_usage has sent such a variable to memory */
    uint32_t count = place->indices.count;
    if (count) {
        uint32_t *operands = path_operands(emitter, place, 1, read_slot(&emitter->ssa, place->base), count, true);
        operands[0] = value;
        value =
            emit(emitter->builder, SpvOpCompositeInsert, type_of(emitter->module, operands[1]), operands, 2 + count);
    }
    write_slot(&emitter->ssa, place->base, value);
}

/* Stores each component separately, as glslang does, since another invocation may be writing the other components. */
static void store_components(Emitter *emitter, const Place *place, Id value)
{
    for (uint32_t i = 0; i < place->swizzle_size; i++) {
        Place component = *place;
        component.swizzle_size = 0;
        select_element(emitter, &component, uint_id(emitter->module, place->swizzle[i]));
        store_place(emitter, &component, emit_extract(emitter->builder, value, i));
    }
}

static Id blend_components(Emitter *emitter, const Place *place, Id value)
{
    uint32_t size = place->type->rows;
    bool replaces_all = place->swizzle_size == size;
    uint32_t operands[6] = {replaces_all ? value : load_unswizzled(emitter, place), value, 0, 1, 2, 3};
    for (uint32_t i = 0; i < place->swizzle_size; i++)
        operands[2 + place->swizzle[i]] = replaces_all ? i : size + i;
    return emit(emitter->builder, SpvOpVectorShuffle, type_id(emitter, place->type), operands, 2 + size);
}

void store_place(Emitter *emitter, const Place *place, Id value)
{
    if (place->qualifiers & QUALIFIER_BIT(precise) || place->type->contains & CONTAINS_PRECISE)
        PUSH(emitter->arena, &emitter->module->precise_values, value);
    bool blends = emitter->builder->shares &&
                  (place->storage_class == SpvStorageClassFunction || place->storage_class == SpvStorageClassPrivate);
    if (place->swizzle_size && place->swizzle_size < place->type->rows && !blends) {
        store_components(emitter, place, value);
        return;
    }
    if (place->swizzle_size)
        value = blend_components(emitter, place, value);
    if (place->kind == PLACE_SLOT)
        store_in_slot(emitter, place, value);
    else if (is_aggregate(place->type) || is_laid_out(emitter, place))
        store_aggregate(emitter, place, value);
    else if (place->type->contains == 1u << SCALAR_BOOL) /* a block holds it as a uint */
        store_memory(emitter, place,
                     emit_conversion(emitter, value, definition(emitter->module, place->stored_type)->source_type));
    else
        store_memory(emitter, place, value);
}
