#include "spvgen/lower/expression.h"

#include "spvgen/lower/builtin.h"
#include "spvgen/lower/constructor.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/function.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/operator.h"
#include "spvgen/lower/place.h"
#include "spvgen/lower/qualifier.h"
#include "spvgen/lower/type.h"

static Id lower_constant(Emitter *emitter, const Constant *constant)
{
    Module *module = emitter->module;
    const Type *type = constant->type;
    if (is_numeric(type) && !(type->contains & module->storage_only))
        return numeric_constant_id(module, constant);
    /* A constant of a storage-only type would need the arithmetic capability, so a 32-bit constant is narrowed. */
    if (has_known_components(type) && type->contains & module->storage_only) {
        Constant *wide =
            new_constant(emitter->arena, with_scalar(type, is_float(type->scalar) ? SCALAR_FLOAT : SCALAR_INT));
        for (uint32_t i = 0; i < type->scalar_count; i++)
            wide->bits[i] = convert_bits(type->scalar, wide->type->scalar, constant->bits[i]);
        return emit_conversion(emitter, lower_constant(emitter, wide), type);
    }
    MapKey key = {(uintptr_t)constant, 0};
    const Instruction *known = map_find(&emitter->constants, key);
    if (known)
        return known->id;
    check_limit(emitter->context, emitter->statement, "elements in a constant", part_count(type), MOST_CONSTITUENTS);
    bool has_scalar_parts = !constant->parts && part_type(type, 0)->kind == TYPE_SCALAR;
    Id *parts = arena_reserve(emitter->arena, part_count(type) * sizeof(Id));
    for (uint32_t i = 0; i < part_count(type); i++)
        parts[i] = has_scalar_parts ? scalar_constant_id(module, type->scalar, constant->bits[i])
                                    : lower_constant(emitter, constant_part(emitter->arena, constant, i));
    Instruction *composite = definition(
        module, emit(emitter->builder, SpvOpCompositeConstruct, type_id(emitter, type), parts, part_count(type)));
    if (composite->flags & FLAG_CONSTANT)
        map_store(emitter->arena, &emitter->constants, key, composite);
    return composite->id;
}

static Id lower_string(Emitter *emitter, const Expression *expression)
{
    Words words = {0};
    append_string(emitter->arena, &words, expression->string);
    Instruction *string =
        add_instruction(emitter->module, &emitter->module->sources, SpvOpString, 0, words.items, words.count);
    string->effect = EFFECT_PURE;
    return string->id;
}

static Id lower_zero(Emitter *emitter, const Expression *expression)
{
    return intern_global(emitter->module, SpvOpConstantNull, type_id(emitter, expression->type), NULL, 0)->id;
}

static Id lower_access(Emitter *emitter, const Expression *expression)
{
    Place place;
    lower_place(emitter, expression, &place);
    return load_place(emitter, &place);
}

Id lower_as_constant(Emitter *emitter, const Expression *expression)
{
    bool outer = emitter->builder->needs_constant;
    emitter->builder->needs_constant = true;
    Id value = lower_value(emitter, expression);
    emitter->builder->needs_constant = outer;
    return value;
}

/* The value of a 'const' variable. Some, such as storage-only values, are ordinary instructions, and can be reused only
 * in the blocks that they dominate. */
Id named_constant_id(Emitter *emitter, const Variable *variable)
{
    MapKey key = {(uintptr_t)variable, 0};
    Instruction *value = map_find(&emitter->constants, key);
    if (!value || !(value->flags & FLAG_CONSTANT || dominates_insertion_point(emitter->builder, value))) {
        bool is_listed = variable->is_global || is_described_constant(emitter, variable);
        value =
            definition(emitter->module, (is_listed ? lower_as_constant : lower_value)(emitter, variable->initializer));
        map_store(emitter->arena, &emitter->constants, key, value);
    }
    return value->id;
}

static Id lower_variable(Emitter *emitter, const Expression *expression)
{
    const Variable *variable = expression->variable;
    if (variable->constness)
        return variable->is_global ? global_id(emitter, variable) : named_constant_id(emitter, variable);
    const Home *home = variable->is_global ? NULL : &emitter->frame->homes[variable->index];
    return home && home->kind == HOME_SLOT && !HAS_QUALIFIER(&variable->qualifiers, nonuniformEXT)
               ? read_slot(&emitter->ssa, home->slot)
               : lower_access(emitter, expression);
}

static Id lower_length(Emitter *emitter, const Expression *expression)
{
    const Expression *operand = expression->operands[0];
    if (operand->type->kind == TYPE_CONTAINER)
        return emit_conversion(emitter, type_lowering(operand->type)->length(emitter, operand->type), expression->type);
    if (operand->type->length) /* another source of the stage has since sized the array */
        return scalar_constant_id(emitter->module, expression->type->scalar, operand->type->length);
    bool is_wide = expression->type->scalar == SCALAR_INT64;
    Id type = type_id(emitter, is_wide ? SCALAR_TYPE(UINT64) : SCALAR_TYPE(UINT));
    Place block;
    lower_place(emitter, operand->operands[0], &block);
    Id length = emit_with_effect(emitter->builder, EFFECT_PURE, SpvOpArrayLength, type,
                                 OPERANDS(place_pointer(emitter, &block), operand->member));
    return emit_conversion(emitter, length, expression->type);
}

static Id lower_conversion(Emitter *emitter, const Expression *expression)
{
    return emit_conversion(emitter, lower_value(emitter, expression->operands[0]), expression->type);
}

static Id lower_any_call(Emitter *emitter, const Expression *expression)
{
    QualifierSet supplier = expression->function->result_qualifiers.words & QUALIFIERS_supplies_body;
    return supplier ? qualifier_lowering(qualifier_rows[first_qualifier(supplier)].lowering)->call(emitter, expression)
                    : lower_call(emitter, expression);
}

Id lower_value(Emitter *emitter, const Expression *expression)
{
    static ExpressionLowerer *const lowerers[] = {
        [EXPRESSION_STRING] = lower_string,         [EXPRESSION_ZERO] = lower_zero,
        [EXPRESSION_VARIABLE] = lower_variable,     [EXPRESSION_MEMBER] = lower_access,
        [EXPRESSION_INDEX] = lower_access,          [EXPRESSION_SWIZZLE] = lower_access,
        [EXPRESSION_DEREFERENCE] = lower_access,    [EXPRESSION_LENGTH] = lower_length,
        [EXPRESSION_NONUNIFORM] = lower_access,     [EXPRESSION_CONVERT] = lower_conversion,
        [EXPRESSION_CONSTRUCT] = lower_constructor, [EXPRESSION_UNARY] = lower_unary,
        [EXPRESSION_BINARY] = lower_chain,          [EXPRESSION_LOGICAL] = lower_chain,
        [EXPRESSION_SEQUENCE] = lower_chain,        [EXPRESSION_CONDITIONAL] = lower_conditional,
        [EXPRESSION_ASSIGN] = lower_assignment,     [EXPRESSION_POST_ASSIGN] = lower_assignment,
        [EXPRESSION_CALL] = lower_any_call,         [EXPRESSION_BUILTIN] = lower_builtin,
    };
    emitter->module->cost++;
    if (expression->constness == CONSTNESS_CONSTANT)
        return lower_constant(emitter, expression->constant);
    bool outer = emitter->builder->relaxed;
    emitter->builder->relaxed = is_relaxed(expression->precision);
    emitter->depth++;
    Id value = lowerers[expression->kind](emitter, expression);
    emitter->depth--;
    emitter->builder->relaxed = outer;
    return value;
}

void lower_for_effect(Emitter *emitter, const Expression *expression)
{
    if (is_access(expression) || expression->kind == EXPRESSION_VARIABLE)
        lower_place(emitter, expression, &(Place){0}); /* perhaps it cannot be loaded, as a runtime array cannot */
    else
        lower_value(emitter, expression);
}
