#include "spvgen/lower/function.h"

#include "sema/program/precision.h"
#include "spvgen/debug/debug.h"
#include "spvgen/lower/aggregate.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/inline.h"
#include "spvgen/lower/qualifier.h"
#include "spvgen/lower/statement.h"
#include "spvgen/lower/trial.h"
#include "spvgen/lower/type.h"
#include "spvgen/lower/variable.h"

/* SPIR-V, 2.14: on an OpFunction, as on a call, RelaxedPrecision is that of the result. */
static void relax_result(Module *module, const Function *function, Id id)
{
    if (is_relaxed(function->result_qualifiers.precision) && precision_type(function->result))
        relax(module, definition(module, id));
}

Id function_id(Emitter *emitter, const Function *function, const Id *arguments)
{
    Module *module = emitter->module;
    Id *types = arena_reserve(emitter->arena, (1 + function->parameter_count) * sizeof(Id));
    types[0] = type_id(emitter, function->result);
    for (uint32_t i = 0; arguments && i < function->parameter_count; i++)
        types[1 + i] = type_of(module, arguments[i]);
    Id type = intern_global(module, SpvOpTypeFunction, 0, types, 1 + function->parameter_count)->id;

    Instance **link = &emitter->functions[function->index].instances;
    while (*link && (*link)->type != type)
        link = &(*link)->next;
    if (!*link) {
        Id id = new_instruction(module, SpvOpFunction, types[0], OPERANDS(function->control, type))->id;
        relax_result(module, function, id);
        *link = arena_copy(emitter->arena, &(Instance){NULL, function, id, type}, sizeof(Instance));
        PUSH(emitter->arena, &emitter->unlowered, *link);
    }
    return (*link)->id;
}

/* SPIR-V, 2.16.1: only a whole variable, of a few storage classes, can be an argument. Any other is copied. */
static bool needs_copy(const Variable *parameter, const Place *place)
{
    return !(parameter->type->contains & CONTAINS_OPAQUE) &&
           (place->indices.count ||
            (place->storage_class != SpvStorageClassFunction && place->storage_class != SpvStorageClassPrivate &&
             place->storage_class != SpvStorageClassWorkgroup));
}

static bool is_read_only(const Place *place)
{
    SpvStorageClass storage = place->variable ? place->variable->storage_class : place->storage_class;
    return storage == SpvStorageClassInput || storage == SpvStorageClassUniform ||
           storage == SpvStorageClassUniformConstant || storage == SpvStorageClassPushConstant ||
           storage == SpvStorageClassShaderRecordBufferKHR ||
           place->qualifiers & (QUALIFIER_BIT(const) | QUALIFIER_BIT(readonly));
}

static Id copy_to_temporary(Emitter *emitter, const Variable *parameter, Id value)
{
    Id temporary = new_temporary(emitter, parameter->type, &parameter->qualifiers);
    name_id(emitter->module, temporary, "param");
    Place place = memory_place(emitter, parameter->type, temporary);
    if (value)
        store_place(emitter, &place, value);
    return temporary;
}

static Id load_temporary(Emitter *emitter, const Variable *parameter, Id temporary)
{
    return emit_with_effect(emitter->builder, EFFECT_OBSERVES, SpvOpLoad, type_id(emitter, parameter->type), &temporary,
                            1);
}

static bool is_reached_only_as_argument(const Emitter *emitter, const Variable *variable, const Function *callee)
{
    return !variable->is_global || (variable->storage_class == SpvStorageClassPrivate && emitter->usage.functions &&
                                    !emitter->usage.functions[callee->index].may_use_specialized_array);
}

static bool can_elide_copy(const Emitter *emitter, const Expression *call, uint32_t index)
{
    const Variable *parameter = call->function->locals.items[index];
    const Expression *argument = call->operands[index];
    if (argument->kind != EXPRESSION_VARIABLE || argument->constness ||
        !is_reached_only_as_argument(emitter, argument->variable, call->function) ||
        (parameter->qualifiers.storage == QUALIFIER_in && parameter->is_assigned) ||
        (parameter->qualifiers.words | argument->variable->qualifiers.words) & QUALIFIER_BIT(precise))
        return false;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (i != index && may_use(call->operands[i], argument->variable))
            return false;
    return true;
}

/* What is needed to copy an argument back after the call. */
typedef struct {
    Place place; /* of the argument */
    Place copy;  /* the temporary for an array of specialized size, if one was made */
} Argument;

static Id copy_specialized_array(Emitter *emitter, const Variable *parameter, Argument *argument)
{
    argument->copy = temporary_place(emitter, parameter->type);
    argument->copy.qualifiers = parameter->qualifiers.words & QUALIFIER_BIT(precise);
    if (argument->place.kind != PLACE_MEMORY)
        store_place(emitter, &argument->copy, load_place(emitter, &argument->place));
    else if (parameter->qualifiers.storage != QUALIFIER_out && emitter->builder->block)
        copy_place(emitter, argument->copy, argument->place);
    return argument->copy.base;
}

static bool is_passed_in_temporary(const Variable *parameter)
{
    return !is_passed_by_pointer(parameter) && !HAS_QUALIFIER(&parameter->qualifiers, const);
}

/* A value, a pointer, or 0 for an 'out' argument. */
static Id evaluate_argument(Emitter *emitter, const Expression *call, uint32_t index, Argument *argument)
{
    const Variable *parameter = call->function->locals.items[index];
    if (!is_copied_out(parameter) && !is_passed_by_pointer(parameter))
        return lower_value(emitter, call->operands[index]);
    Place *place = &argument->place;
    lower_place(emitter, call->operands[index], place);
    if (is_handle_by_value(place))
        return load_place(emitter, place);
    if (is_passed_by_reference(parameter))
        return needs_copy(parameter, place) ? copy_to_temporary(emitter, parameter, load_place(emitter, place))
                                            : place_pointer(emitter, place);
    if (is_passed_by_pointer(parameter))
        return can_elide_copy(emitter, call, index) ? place->base
                                                    : copy_specialized_array(emitter, parameter, argument);
    return parameter->qualifiers.storage == QUALIFIER_inout ? load_place(emitter, place) : 0;
}

/* `arguments` is as for inline_call. The caller leaves room at arguments[-1] for the function's id. */
static Id emit_call(Emitter *emitter, const Function *function, Id *arguments)
{
    Builder *builder = emitter->builder;
    Variable *const *parameters = function->locals.items;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (is_passed_in_temporary(parameters[i]))
            arguments[i] = copy_to_temporary(emitter, parameters[i], arguments[i]);
    arguments[-1] = function_id(emitter, function, arguments);
    Id result = emit(builder, SpvOpFunctionCall, type_id(emitter, function->result), arguments - 1,
                     1 + function->parameter_count);
    relax_result(emitter->module, function, result);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (is_copied_out(parameters[i]))
            arguments[i] = load_temporary(emitter, parameters[i], arguments[i]);
    return result;
}

static void copy_out(Emitter *emitter, const Expression *call, uint32_t index, const Argument *argument, Id value)
{
    const Variable *parameter = call->function->locals.items[index];
    const Place *place = &argument->place;
    if (is_copied_out(parameter))
        store_place(emitter, place,
                    have_same_shape(parameter->type, call->operands[index]->type)
                        ? emit_conversion(emitter, value, call->operands[index]->type)
                        : value);
    else if (is_passed_by_reference(parameter) && needs_copy(parameter, place) && !is_read_only(place))
        store_place(emitter, place, load_temporary(emitter, parameter, value));
    else if (argument->copy.type && parameter->qualifiers.storage != QUALIFIER_in && emitter->builder->block)
        copy_place(emitter, *place, argument->copy);
}

Id lower_call(Emitter *emitter, const Expression *expression)
{
    const Function *function = expression->function;
    uint32_t count = function->parameter_count;
    Id *arguments = (Id *)arena_reserve(emitter->arena, (1 + count) * sizeof(Id)) + 1;
    Argument *sources = NEW_ARRAY(emitter->arena, Argument, count);
    emitter->builder->relaxed = false; /* the result's precision is not the arguments' */
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = evaluate_argument(emitter, expression, i, &sources[i]);
    Id result;
    if (!inline_call(emitter, function, arguments, &result)) {
        if (!emitter->builder->block || is_abandoned(emitter)) /* a dead call must not queue the callee */
            return function->result == VOID_TYPE ? 0
                                                 : undefined_id(emitter->module, type_id(emitter, function->result));
        result = emit_call(emitter, function, arguments);
    }
    for (uint32_t i = 0; i < count; i++)
        copy_out(emitter, expression, i, &sources[i], arguments[i]);
    bool is_nonuniform = HAS_QUALIFIER(&function->result_qualifiers, nonuniformEXT) && function->result != VOID_TYPE;
    return is_nonuniform ? emit_nonuniform(emitter->builder, result) : result;
}

/* SPIR-V, 2.18.2: the aliasing decoration of a parameter that is a buffer reference, or a pointer to one. */
static SpvDecoration aliasing_of(const Variable *parameter)
{
    bool is_restrict = HAS_QUALIFIER(&parameter->qualifiers, restrict);
    if (is_passed_in_temporary(parameter) || is_passed_by_pointer(parameter))
        return is_restrict ? SpvDecorationRestrictPointer : SpvDecorationAliasedPointer;
    return is_restrict ? SpvDecorationRestrict : SpvDecorationAliased;
}

static void declare_parameter(Emitter *emitter, const Variable *parameter, Id type)
{
    Module *module = emitter->module;
    Instruction *instruction =
        add_instruction(module, &emitter->builder->code->prologue, SpvOpFunctionParameter, type, NULL, 0);
    if (parameter->name)
        name_id(module, instruction->id, parameter->name->text);
    if (is_relaxed(parameter->qualifiers.precision))
        relax(module, instruction);
    if (without_arrays(parameter->type)->kind == TYPE_REFERENCE)
        decorate(module, instruction->id, OPERANDS(aliasing_of(parameter)));
    apply_annotations(emitter, instruction->id, &parameter->qualifiers);
}

static void receive_argument(Emitter *emitter, const Variable *parameter, Id argument)
{
    bool is_value = !is_passed_in_temporary(parameter) && !is_passed_by_pointer(parameter);
    if (emitter->promotes && !is_copied_out(parameter) && !is_passed_by_pointer(parameter)) {
        initialize_local(emitter, parameter, is_value ? argument : load_temporary(emitter, parameter, argument));
        return;
    }
    if (!is_copied_out(parameter) && HAS_QUALIFIER(&parameter->qualifiers, precise))
        PUSH(emitter->arena, &emitter->module->precise_values, argument);
    bind_parameter(emitter, parameter, argument, is_value);
    if (is_value)
        note_value(emitter->builder, note_part(emitter->builder, parameter, NULL, 0), argument);
    else
        note_local(emitter->builder, parameter, argument);
}

/* GLSL 4.60, 4.3: globals get their values before main runs, in order. */
static void initialize_globals(Emitter *emitter)
{
    FOR_EACH(entry, &emitter->program->globals) {
        const Variable *variable = *entry;
        if (variable->constness || !variable->initializer || has_static_initializer(emitter, variable))
            continue;
        emitter->statement = variable->range;
        locate(emitter->builder, variable->range);
        Place place = variable_place(emitter, variable);
        if (place.kind == PLACE_VALUE) /* see is_unchanging_global */
            note_value(emitter->builder, note_part(emitter->builder, variable, NULL, 0), place.base);
        else
            store_place(emitter, &place, lower_value(emitter, variable->initializer));
    }
}

static void lower_body(Emitter *emitter, const Function *function)
{
    Builder *builder = emitter->builder;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        receive_argument(emitter, function->locals.items[i], builder->code->prologue.items[1 + i]->id);
    if (function == emitter->program->main)
        initialize_globals(emitter);
    lower_statements(emitter, function->body->body);
    locate(builder, (Range){function->body->range.end - 1, function->body->range.end});
    if (builder->block) /* GLSL 4.60, 6.4: falling off the end gives an undefined value */
        emit_return(emitter, 0);
}

static void decorate_linkage(Module *module, Id id, const Function *function)
{
    Words operands = {0};
    PUSH(module->arena, &operands, SpvDecorationLinkageAttributes);
    append_string(module->arena, &operands, function->name->text);
    PUSH(module->arena, &operands, function->body ? SpvLinkageTypeExport : SpvLinkageTypeImport);
    decorate(module, id, operands.items, operands.count);
}

static void lower_instance(Emitter *emitter, const Instance *instance)
{
    Module *module = emitter->module;
    Builder *builder = emitter->builder;
    const Function *function = instance->function;

    Instruction *header = definition(module, instance->id);
    Code *code = builder->code = header->code = NEW(emitter->arena, Code);
    code->range = function->range;
    PUSH(emitter->arena, &module->functions, code);
    PUSH(emitter->arena, &code->prologue, header);
    name_id(module, header->id, function == emitter->program->main ? module->entry_point_name : function->name->text);
    apply_annotations(emitter, header->id, &function->result_qualifiers);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        declare_parameter(emitter, function->locals.items[i], definition(module, instance->type)->operands[1 + i]);
    builder->block = add_instruction(module, &code->prologue, SpvOpLabel, 0, NULL, 0)->id;

    if (is_library(emitter->program) && (!function->body || emitter->functions[function->index].instances == instance))
        decorate_linkage(module, header->id, function);
    code->is_imported = !function->body;
    if (code->is_imported) {
        add_instruction(module, &code->body, SpvOpUnreachable, 0, NULL, 0);
        return;
    }

    Frame frame = new_frame(emitter, function);
    emitter->frame = &frame;
    emitter->ssa.slots.count = 0;
    uint32_t outer = begin_region(builder);
    uint32_t outer_site = begin_debug_scope(builder, function->range.begin, function);
    header->site = builder->site;
    lower_body(emitter, function);
    end_debug_scope(builder, outer_site);
    end_region(builder, outer);

    emitter->frame = NULL;
}

/* Queues a function that may never be called. With no arguments to go by, its parameters get their declared types. */
static void keep_function(Emitter *emitter, const Function *function)
{
    Module *module = emitter->module;
    Id *arguments = arena_reserve(emitter->arena, function->parameter_count * sizeof(Id));
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.items[i];
        const Type *element = without_arrays(parameter->type);
        bool is_descriptor = element->kind == TYPE_IMAGE ||
                             (element->kind == TYPE_OPAQUE && !(element->traits & (TRAIT_local | TRAIT_counter)));
        Id type = type_id(emitter, parameter->type);
        if (is_passed_in_temporary(parameter) || is_passed_by_pointer(parameter))
            type =
                pointer_type_id(module, is_descriptor ? SpvStorageClassUniformConstant : SpvStorageClassFunction, type);
        arguments[i] = undefined_id(module, type); /* only its type is looked at */
    }
    function_id(emitter, function, arguments);
}

void lower_called_functions(Emitter *emitter)
{
    FOR_EACH(function, &emitter->program->functions)
        if (emitter->context->options.keep_uncalled && (*function)->body)
            keep_function(emitter, *function);
    for (uint32_t i = 0; i < emitter->unlowered.count; i++)
        lower_instance(emitter, emitter->unlowered.items[i]);
}
