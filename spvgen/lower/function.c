/* Functions, their locals and calls of them. An 'in' parameter is passed as a value, an 'out' or 'inout' one as a
 * pointer to a temporary that the caller copies back, and an opaque one as a pointer to the handle itself. */
#include "spvgen/lower/emitter.h"

/* Inserting into a larger value copies too much; such a variable stays in memory. */
enum { MOST_PROMOTED_SCALARS = 64 };

static bool is_copied_out(const Variable *parameter)
{
    return parameter->qualifiers.storage != QUALIFIER_in;
}

static bool is_handle(const Variable *parameter)
{
    return parameter->type->contains & CONTAINS_OPAQUE;
}

static bool is_promotable(const Emitter *emitter, const Variable *variable)
{
    const Type *type = variable->type;
    return !emitter->context->options.keep_variables && !variable->needs_memory &&
           !(type->contains & (CONTAINS_OPAQUE | CONTAINS_SPECIALIZED_SIZE)) &&
           (type->scalar_count <= MOST_PROMOTED_SCALARS || !variable->is_assigned);
}

static Id new_local_of(Emitter *emitter, const Type *type)
{
    Id pointer = new_local(emitter->builder, type_id(emitter, type), 0);
    need_storage_capabilities(emitter, pointer, type, SpvStorageClassFunction);
    if (without_arrays(type)->kind == TYPE_REFERENCE)
        decorate(emitter->module, pointer, OPERANDS(SpvDecorationAliasedPointer));
    return pointer;
}

void declare_local(Emitter *emitter, const Variable *variable)
{
    Home *home = &emitter->frame->homes[variable->index];
    if (is_promotable(emitter, variable)) {
        *home = (Home){HOME_SLOT, new_slot(&emitter->ssa, type_id(emitter, variable->type))};
        return;
    }
    *home = (Home){HOME_MEMORY, new_local_of(emitter, variable->type)};
    if (variable->name)
        name_id(emitter->module, home->where, variable->name->text);
    if (is_relaxed(variable->qualifiers.precision))
        definition(emitter->module, home->where)->flags |= FLAG_RELAXED;
}

Id function_id(Emitter *emitter, const Function *function, const Id *arguments)
{
    Module *module = emitter->module;
    Id *types = arena_reserve(emitter->arena, (1 + function->parameter_count) * sizeof(Id));
    types[0] = type_id(emitter, function->result);
    for (uint32_t i = 0; arguments && i < function->parameter_count; i++)
        types[1 + i] = type_of(module, arguments[i]);
    Id type = intern_global(module, SpvOpTypeFunction, 0, types, 1 + function->parameter_count)->id;

    Instance **link = &emitter->instances[function->index];
    while (*link && (*link)->type != type)
        link = &(*link)->next;
    if (!*link) {
        Id id = new_instruction(module, SpvOpFunction, types[0], OPERANDS(SpvFunctionControlMaskNone, type))->id;
        *link = arena_copy(emitter->arena, &(Instance){NULL, function, id, type}, sizeof(Instance));
        PUSH(emitter->arena, &emitter->unlowered, *link);
    }
    return (*link)->id;
}

static Id pass_argument(Emitter *emitter, const Variable *parameter, const Expression *argument, Place *place)
{
    if (!is_copied_out(parameter) && !is_handle(parameter))
        return lower_value(emitter, argument);
    *place = lower_place(emitter, argument);
    if (is_handle(parameter))
        return place_pointer(emitter, place);
    Id temporary = new_local_of(emitter, parameter->type);
    if (parameter->qualifiers.storage == QUALIFIER_inout)
        EMIT(emitter->builder, SpvOpStore, 0, temporary, load_place(emitter, place));
    return temporary;
}

Id lower_call(Emitter *emitter, const Expression *expression)
{
    const Function *function = expression->function;
    Builder *builder = emitter->builder;
    uint32_t count = function->parameter_count;
    Id *operands = arena_reserve(emitter->arena, (1 + count) * sizeof(Id));
    Place *places = arena_reserve(emitter->arena, count * sizeof(Place));
    builder->relaxed = false; /* the result's precision is not the arguments' */
    for (uint32_t i = 0; i < count; i++)
        operands[1 + i] = pass_argument(emitter, function->locals.items[i], expression->operands[i], &places[i]);
    operands[0] = function_id(emitter, function, operands + 1);
    Id result = emit(builder, SpvOpFunctionCall, type_id(emitter, function->result), operands, 1 + count);
    for (uint32_t i = 0; i < count; i++) {
        const Variable *parameter = function->locals.items[i];
        if (!is_copied_out(parameter))
            continue;
        Id value = emit_with_effect(builder, EFFECT_OBSERVES, SpvOpLoad, type_id(emitter, parameter->type),
                                    &operands[1 + i], 1);
        store_place(emitter, &places[i],
                    is_numeric(parameter->type) ? emit_conversion(emitter, value, expression->operands[i]->type)
                                                : value);
    }
    return result;
}

static void declare_parameter(Emitter *emitter, const Variable *parameter, Id type)
{
    Module *module = emitter->module;
    Instruction *instruction =
        add_instruction(module, &emitter->builder->code->prologue, SpvOpFunctionParameter, type, NULL, 0);
    if (parameter->name)
        name_id(module, instruction->id, parameter->name->text);
    if (is_relaxed(parameter->qualifiers.precision))
        instruction->flags |= FLAG_RELAXED;
    if (without_arrays(parameter->type)->kind == TYPE_REFERENCE)
        decorate(module, instruction->id,
                 OPERANDS(is_copied_out(parameter) ? SpvDecorationAliasedPointer : SpvDecorationAliased));
}

static void receive_argument(Emitter *emitter, const Variable *parameter, Id argument)
{
    if (is_copied_out(parameter) || is_handle(parameter)) {
        emitter->frame->homes[parameter->index] = (Home){HOME_MEMORY, argument};
        return;
    }
    declare_local(emitter, parameter);
    Place place = variable_place(emitter, parameter);
    store_place(emitter, &place, argument);
}

/* GLSL 4.60, 4.3: globals whose initializers are not constant get their values before main runs, in order. */
static void initialize_globals(Emitter *emitter)
{
    FOR_EACH(entry, &emitter->program->globals) {
        const Variable *variable = *entry;
        if (variable->constness || !variable->initializer || is_static_initializer(variable->initializer))
            continue;
        Place place = variable_place(emitter, variable);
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
    lower_statements(emitter, function->body);
    if (builder->block && function->result == VOID_TYPE)
        terminate(builder, SpvOpReturn, NULL, 0);
    else if (builder->block) /* GLSL 4.60, 6.4: falling off the end gives an undefined value */
        terminate(builder, SpvOpReturnValue,
                  OPERANDS(undefined_id(emitter->module, type_id(emitter, function->result))));
}

static void lower_instance(Emitter *emitter, const Instance *instance)
{
    Module *module = emitter->module;
    Builder *builder = emitter->builder;
    const Function *function = instance->function;
    Instruction *header = definition(module, instance->id);
    Code *code = builder->code = header->code = NEW(emitter->arena, Code);
    PUSH(emitter->arena, &module->functions, code);
    PUSH(emitter->arena, &code->prologue, header);
    name_id(module, header->id, function == emitter->program->main ? module->entry_point_name : function->name->text);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        declare_parameter(emitter, function->locals.items[i], definition(module, instance->type)->operands[1 + i]);
    builder->block = add_instruction(module, &code->prologue, SpvOpLabel, 0, NULL, 0)->id;

    Frame frame = {.function = function, .homes = NEW_ARRAY(emitter->arena, Home, function->locals.count)};
    emitter->frame = &frame;
    emitter->ssa.slots.count = 0;
    uint32_t outer = begin_region(builder);
    lower_body(emitter, function);
    end_region(builder, outer);
    mark_precise(emitter);
    emitter->frame = NULL;
}

void lower_called_functions(Emitter *emitter)
{
    for (uint32_t i = 0; i < emitter->unlowered.count; i++)
        lower_instance(emitter, emitter->unlowered.items[i]);
}
