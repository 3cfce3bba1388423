#include "spvgen/lower/aggregate.h"

#include "base/limit.h"
#include "sema/program/operation.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/selection.h"
#include "spvgen/lower/trial.h"
#include "spvgen/lower/type.h"
#include "spvgen/lower/variable.h"

/* Loops */

typedef struct {
    const Type *array;
    Place counter;
    Id header;
    LoopPhis phis;
    Checkpoint outer;
    uint32_t outer_region;
    Join continuation, merge;
} ElementLoop;

/* Begins a loop over the array's elements, and returns the index. `carried` is a variable that the body writes, and so
 * may need a phi; or NULL. An array is never empty, so the test is at the end of the loop. */
static Id begin_element_loop(Emitter *emitter, ElementLoop *loop, const Type *array, const Place *carried)
{
    Builder *builder = emitter->builder;
    Ssa *ssa = &emitter->ssa;
    Id entered_from = builder->block;
    builder->relaxed = false;
    *loop = (ElementLoop){array, scratch_place(emitter, SCALAR_TYPE(UINT))};
    loop->header = new_label(builder);
    store_place(emitter, &loop->counter, uint_id(emitter->module, 0));
    terminate(builder, SpvOpBranch, &loop->header, 1);
    place_label(builder, loop->header);
    if (loop->counter.kind == PLACE_SLOT)
        add_loop_phi(ssa, &loop->phis, loop->counter.base, entered_from);
    if (carried && carried->kind == PLACE_SLOT)
        add_loop_phi(ssa, &loop->phis, carried->base, entered_from);
    loop->outer = enter_control(emitter);
    loop->outer_region = begin_region(builder);
    loop->continuation = new_join(ssa);
    loop->merge = new_join(ssa);
    Id body = new_label(builder);
    EMIT(builder, SpvOpLoopMerge, 0, loop->merge.label, loop->continuation.label, SpvLoopControlMaskNone);
    terminate(builder, SpvOpBranch, &body, 1);
    place_label(builder, body);
    return load_place(emitter, &loop->counter);
}

static void end_element_loop(Emitter *emitter, ElementLoop *loop)
{
    Builder *builder = emitter->builder;
    Module *module = emitter->module;
    Ssa *ssa = &emitter->ssa;
    jump(ssa, &loop->continuation);
    place_join(ssa, &loop->continuation);
    Id length = loop->array->specialized_length ? lower_value(emitter, loop->array->specialized_length)
                                                : uint_id(module, loop->array->length);
    Id current = load_place(emitter, &loop->counter), one = uint_id(module, 1);
    Id next = EMIT(builder, SpvOpIAdd, type_id(emitter, SCALAR_TYPE(UINT)), current, one);
    Id end = emit_conversion(emitter, length, SCALAR_TYPE(UINT));
    Id has_more = EMIT(builder, SpvOpULessThan, type_id(emitter, SCALAR_TYPE(BOOL)), next, end);
    store_place(emitter, &loop->counter, next);
    close_loop_phis(ssa, &loop->phis, true);
    add_edge(ssa, &loop->merge);
    terminate(builder, SpvOpBranchConditional, OPERANDS(has_more, loop->header, loop->merge.label));
    end_region(builder, loop->outer_region);
    leave_control(emitter, loop->outer, &loop->merge);
}

/* Selects a member of a large struct, and counts it against a limit. Members cannot be looped over, and nesting can
 * double their number with each line of the shader. */
static Place member_of_large(Emitter *emitter, Place whole, uint32_t index)
{
    select_member(emitter, &whole, index);
    emitter->copied_scalars += is_large(whole.type) ? 1 : whole.type->scalar_count;
    bool is_past_limit = emitter->copied_scalars > 2 * LIMIT_UNROLLED_SCALARS; /* both operands are counted */
    if (is_past_limit && emitter->trial)
        abandon_trial(emitter, emitter->trial);
    else if (is_past_limit)
        report_fatal(emitter->context, emitter->statement,
                     "large structs are copied or compared in more than the limit of %d pieces: use arrays, or "
                     "name the members that matter",
                     LIMIT_UNROLLED_SCALARS);
    return whole;
}

/* Copies */

static Id relayout_parts(Emitter *emitter, Id value, Id to)
{
    Module *module = emitter->module;
    const Type *type = definition(module, to)->source_type;
    if (type_of(module, value) == to)
        return value;
    if (has_numeric_rules(type))
        return emit_conversion(emitter, value, type);
    Id *parts = arena_reserve(emitter->arena, part_count(type) * sizeof(Id));
    for (uint32_t i = 0; i < part_count(type); i++)
        parts[i] = relayout_parts(emitter, emit_extract(emitter->builder, value, i), part_type_id(module, to, i));
    return emit(emitter->builder, SpvOpCompositeConstruct, to, parts, part_count(type));
}

void copy_place(Emitter *emitter, Place to, Place from)
{
    if (!is_large(to.type)) {
        store_place(emitter, &to, load_place(emitter, &from));
    } else if (to.type->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < part_count(to.type) && !is_abandoned(emitter); i++) {
            Place member = member_of_large(emitter, to, i);
            copy_place(emitter, member, member_of_large(emitter, from, i));
        }
    } else {
        ElementLoop loop;
        Id index = begin_element_loop(emitter, &loop, to.type, NULL);
        select_element(emitter, &to, index);
        select_element(emitter, &from, index);
        copy_place(emitter, to, from);
        end_element_loop(emitter, &loop);
    }
}

static Place part_of(Emitter *emitter, Place whole, uint32_t index)
{
    if (whole.type->kind == TYPE_STRUCT)
        select_member(emitter, &whole, index);
    else
        select_element(emitter, &whole, scalar_constant_id(emitter->module, SCALAR_INT, index));
    return whole;
}

/* With -O each part is loaded separately, so that unused loads can be removed: Adreno's drivers have mishandled a
 * whole struct that is loaded for one member. As with glslc, an array of numbers is loaded whole unless it is a
 * uniform or an input. */
static bool is_loaded_by_parts(const Emitter *emitter, const Place *place)
{
    const Type *type = place->type;
    SpvStorageClass storage = place->variable ? place->variable->storage_class : place->storage_class;
    return emitter->builder->simplifies && !(place->qualifiers & QUALIFIER_BIT(volatile)) && is_aggregate(type) &&
           (type->kind == TYPE_STRUCT || is_aggregate(type->element) || storage == SpvStorageClassUniform ||
            storage == SpvStorageClassInput);
}

static Id load_parts(Emitter *emitter, const Place *place)
{
    Id *parts = arena_reserve(emitter->arena, part_count(place->type) * sizeof(Id));
    for (uint32_t i = 0; i < part_count(place->type); i++) {
        Place part = part_of(emitter, *place, i);
        parts[i] = load_place(emitter, &part);
    }
    return emit(emitter->builder, SpvOpCompositeConstruct, type_id(emitter, place->type), parts,
                part_count(place->type));
}

/* A variable without a dynamic index will probably be promoted to SSA values, which splits it into parts anyway. */
static bool may_be_promoted(const Emitter *emitter, const Place *place)
{
    return !place->variable ||
           (is_private_memory(emitter->module, place->base) && !addresses_of(emitter, place->variable));
}

/* OpCopyLogical is not used here, because spirv-opt 2026.2 crashes on a deep extraction from one. */
Id load_aggregate(Emitter *emitter, const Place *place)
{
    Module *module = emitter->module;
    Id type = type_id(emitter, place->type);
    if (!emitter->builder->block)
        return undefined_id(module, type);
    if (!is_laid_out(emitter, place) &&
        (may_be_promoted(emitter, place) || is_large(place->type) || !is_loaded_by_parts(emitter, place)))
        return load_memory(emitter, place);
    if (is_large(place->type)) {
        Place copy = temporary_place(emitter, place->type);
        copy_place(emitter, copy, *place);
        return load_place(emitter, &copy);
    }
    Id stored = load_memory(emitter, place), first_new = module->definitions.count;
    bool is_by_parts = is_loaded_by_parts(emitter, place) && definition(module, stored)->opcode == SpvOpLoad;
    Id value = is_by_parts ? load_parts(emitter, place) : relayout_parts(emitter, stored, type);
    if (value >= first_new)
        map_store(emitter->arena, &emitter->stored_forms, (MapKey){value, 0}, definition(module, stored));
    return value;
}

/* Stores a value that has another layout than the place. Before OpCopyLogical, glslang stores each part, and
 * spirv-cross then needs no constructor of an array, which ESSL 1.00 lacks. */
static void store_parts(Emitter *emitter, const Place *place, Id value)
{
    if (type_of(emitter->module, value) == place->stored_type || !is_aggregate(place->type)) {
        store_memory(emitter, place, relayout_parts(emitter, value, place->stored_type));
        return;
    }
    for (uint32_t i = 0; i < part_count(place->type); i++) {
        Place part = part_of(emitter, *place, i);
        store_parts(emitter, &part, emit_extract(emitter->builder, value, i));
    }
}

void store_aggregate(Emitter *emitter, const Place *place, Id value)
{
    Module *module = emitter->module;
    if (!emitter->builder->block)
        return;
    /* If the value was assembled from the parts of a load, the original load is stored instead where
     * that is simpler. */
    const Instruction *loaded = map_find(&emitter->stored_forms, (MapKey){value, 0});
    if (loaded && (!emitter->builder->simplifies || loaded->type == place->stored_type || is_laid_out(emitter, place)))
        value = loaded->id;
    if (type_of(module, value) == place->stored_type)
        store_memory(emitter, place, value);
    else if (spirv_version(module) >= 14 && !(place->type->contains & 1u << SCALAR_BOOL))
        store_memory(emitter, place, EMIT(emitter->builder, SpvOpCopyLogical, place->stored_type, value));
    else if (is_large(place->type))
        copy_place(emitter, *place, value_in_memory(emitter, place->type, value));
    else
        store_parts(emitter, place, value);
}

/* Comparisons */

static Id combine(Emitter *emitter, TokenKind operation, Id earlier, Id part)
{
    return earlier ? EMIT(emitter->builder, operation == TOKEN_EQUAL ? SpvOpLogicalAnd : SpvOpLogicalOr,
                          type_of(emitter->module, part), earlier, part)
                   : part;
}

static Id compare_places(Emitter *emitter, TokenKind operation, Place left, Place right)
{
    const Type *type = left.type;
    if (!is_large(type)) {
        Id first = load_place(emitter, &left);
        return emit_equality(emitter, operation, type, first, load_place(emitter, &right));
    }
    if (is_abandoned(emitter))
        return undefined_id(emitter->module, type_id(emitter, SCALAR_TYPE(BOOL)));
    Id result = 0;
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < part_count(type); i++) {
        Place member = member_of_large(emitter, left, i);
        result = combine(emitter, operation, result,
                         compare_places(emitter, operation, member, member_of_large(emitter, right, i)));
    }
    if (result)
        return result;
    Place so_far = scratch_place(emitter, SCALAR_TYPE(BOOL));
    store_place(emitter, &so_far, scalar_constant_id(emitter->module, SCALAR_BOOL, operation == TOKEN_EQUAL));
    ElementLoop loop;
    Id index = begin_element_loop(emitter, &loop, type, &so_far);
    select_element(emitter, &left, index);
    select_element(emitter, &right, index);
    Id element = compare_places(emitter, operation, left, right);
    store_place(emitter, &so_far, combine(emitter, operation, load_place(emitter, &so_far), element));
    end_element_loop(emitter, &loop);
    return load_place(emitter, &so_far);
}

Id emit_equality(Emitter *emitter, TokenKind operation, const Type *type, Id left, Id right)
{
    Builder *builder = emitter->builder;
    Id bool_type = type_id(emitter, SCALAR_TYPE(BOOL)), result = 0;
    if (is_large(type)) {
        Place first = value_in_memory(emitter, type, left), second = value_in_memory(emitter, type, right);
        return builder->block ? compare_places(emitter, operation, first, second)
                              : undefined_id(emitter->module, bool_type);
    }
    if (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR || is_vector_container(type)) {
        left = EMIT(builder, componentwise_opcode(operation, type->scalar),
                    type_id(emitter, with_scalar(type, SCALAR_BOOL)), left, right);
        if (type->kind == TYPE_SCALAR)
            return left;
        /* OpAll and OpAny cannot be specialized. */
        if (!(definition(emitter->module, left)->flags & FLAG_SPECIALIZED))
            return EMIT(builder, operation == TOKEN_EQUAL ? SpvOpAll : SpvOpAny, bool_type, left);
    }
    for (uint32_t i = 0; i < part_count(type); i++) {
        Id part = emit_extract(builder, left, i);
        if (type->kind != TYPE_VECTOR)
            part = emit_equality(emitter, operation, part_type(type, i), part, emit_extract(builder, right, i));
        result = combine(emitter, operation, result, part);
    }
    return result;
}
