#include "spvgen/lower/builtin.h"

#include "spvgen/lower/constructor.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/type.h"

#define EMITTER_ENTRY(name) emit_##name,
static BuiltinEmitter *const hooks[] = {NULL, EMITTERS(EMITTER_ENTRY)};

enum { USUAL_ARGUMENTS = 3 };

typedef struct {
    Emitter *emitter;
    BuiltinStep call;
    const Step *next;
    const Type *type; /* the result type of a step that does not name one */
    Id temporaries[MOST_TEMPORARIES];
} Interpreter;

/* `pattern` is one of a step's `types`. */
static const Type *pattern_type(const Interpreter *interpreter, uint32_t pattern)
{
    const Expression *call = interpreter->call.call;
    return pattern ? resolve_pattern(interpreter->emitter->program->types, call->builtin, step_types[pattern])
                   : interpreter->type;
}

static Operation ignoring_nan(Operation operation)
{
    return operation == STANDARD(FMin)     ? STANDARD(NMin)
           : operation == STANDARD(FMax)   ? STANDARD(NMax)
           : operation == STANDARD(FClamp) ? STANDARD(NClamp)
                                           : operation;
}

/* SPIR-V has no componentwise arithmetic on matrices. */
static Id multiply_columns(Builder *builder, Id type, const Id *matrices)
{
    Id columns[4];
    uint32_t count = definition(builder->module, type)->source_type->columns;
    for (uint32_t i = 0; i < count; i++) {
        Id left = emit_extract(builder, matrices[0], i), right = emit_extract(builder, matrices[1], i);
        columns[i] = EMIT(builder, SpvOpFMul, type_of(builder->module, left), left, right);
    }
    return emit(builder, SpvOpCompositeConstruct, type, columns, count);
}

/* As emit_operation, but FMul may take matrices, and -fnan-clamp is honoured. */
static Id emit_builtin_operation(Emitter *emitter, Operation operation, Id type, const Id *operands, uint32_t count)
{
    if (operation == SpvOpFMul && definition(emitter->module, type)->opcode == SpvOpTypeMatrix)
        return multiply_columns(emitter->builder, type, operands);
    return emit_operation(emitter->builder, emitter->context->options.nan_clamp ? ignoring_nan(operation) : operation,
                          type, operands, count);
}

static Id emit_step_operation(Interpreter *interpreter, const Step *step, const Id *operands, uint32_t count)
{
    Emitter *emitter = interpreter->emitter;
    Operation operation = choose_operation(step, interpreter->call.call);
    bool has_type = operation & EXTENDED_BIT || opcode_row(operation)->has_type;
    Id type = has_type ? type_id(emitter, pattern_type(interpreter, step->types[0])) : 0;
    if (step->types[1])
        type = intern_global(emitter->module, SpvOpTypeStruct, 0,
                             OPERANDS(type, type_id(emitter, pattern_type(interpreter, step->types[1]))))
                   ->id;
    return emit_builtin_operation(emitter, operation, type, operands, count);
}

static Id emit_cast(Emitter *emitter, Id value, const Type *type)
{
    value = emit_conversion(emitter, value, with_scalar(source_type_of(emitter->module, value), type->scalar));
    return emit_repeated(emitter, value, type);
}

static bool is_omitted(const Interpreter *interpreter, const Step *step)
{
    return step->kind == STEP_PARAMETER && step->index >= interpreter->call.call->operand_count;
}

static uint32_t run_step(Interpreter *interpreter)
{
    Emitter *emitter = interpreter->emitter;
    BuiltinStep call = interpreter->call;
    const Step *step = interpreter->next++;
    if (step->kind == STEP_CAST && interpreter->next->kind == STEP_NUMBER)
        return uniform_id(emitter, pattern_type(interpreter, step->types[0]), step_numbers[interpreter->next++->index]);
    /* A row has no way to spell an array, so a step that is assigned to one takes its type. */
    if (step->kind == STEP_SET_PARAMETER && call.places[step->index].type->kind == TYPE_ARRAY)
        interpreter->type = call.places[step->index].type;
    uint32_t room[MOST_STEP_OPERANDS] = {0}, *operands = room, count = 0;
    const FunctionRow *row = call.call->builtin->row;
    if (row->is_variadic)
        operands = NEW_ARRAY(emitter->arena, uint32_t, MOST_STEP_OPERANDS + call.call->operand_count);
    for (uint32_t i = 0; i < step->operand_count; i++) {
        bool is_rest = interpreter->next->kind == STEP_REST;
        for (uint32_t j = row->parameter_count; is_rest && j < call.call->operand_count; j++)
            operands[count++] = call.arguments[j];
        if (is_rest || is_omitted(interpreter, interpreter->next))
            interpreter->next++;
        else
            operands[count++] = run_step(interpreter);
    }

    switch (step->kind) {
    case STEP_NUMBER:
        return step->is_literal ? (uint32_t)step_numbers[step->index]
                                : uint_id(emitter->module, (uint32_t)step_numbers[step->index]);
    case STEP_PARAMETER:
        return step->is_literal ? (uint32_t)call.call->operands[step->index]->constant->bits[0]
                                : call.arguments[step->index];
    case STEP_TEMPORARY:
        return interpreter->temporaries[step->index];
    case STEP_SET_TEMPORARY:
        return interpreter->temporaries[step->index] = operands[0];
    case STEP_SET_PARAMETER:
        store_place(emitter, &call.places[step->index],
                    emit_conversion(emitter, operands[0], call.call->operands[step->index]->type));
        return 0;
    case STEP_CAST:
        return emit_cast(emitter, operands[0], pattern_type(interpreter, step->types[0]));
    case STEP_HOOK:
        return hooks[step->index](emitter, &(BuiltinStep){call.call, call.arguments, call.places,
                                                          pattern_type(interpreter, step->types[0]), operands, count});
    default:
        return emit_step_operation(interpreter, step, operands, count);
    }
}

static Id evaluate_argument(Emitter *emitter, const Expression *call, uint32_t index, Place *place)
{
    uint16_t modifiers = index < call->builtin->row->parameter_count ? builtin_parameter(call, index)->modifiers : 0;
    if (call->operands[index]->kind == EXPRESSION_FUNCTION)
        return 0;
    if (!(modifiers & (PARAMETER_OUT | PARAMETER_REFERENCE)))
        return lower_value(emitter, call->operands[index]);
    lower_place(emitter, call->operands[index], place);
    return modifiers & PARAMETER_REFERENCE ? place_pointer(emitter, place)
           : modifiers & PARAMETER_IN      ? load_place(emitter, place)
                                           : 0;
}

/* OpSampledImage must be in its user's block, and a later argument may have begun another. */
static Id repeat_sampled_image(Emitter *emitter, Id value)
{
    const Instruction *original = definition(emitter->module, value);
    if (original->opcode != SpvOpSampledImage)
        return value;
    Instruction *copy =
        append_instruction(emitter->builder, SpvOpSampledImage, original->type, original->operands, original->count);
    copy->flags = original->flags;
    return copy->id;
}

/* Attaches the row's capabilities and extensions to the call's last instruction and its impure ones, so that the module
 * drops them if the call is dead. */
static void note_declared(Emitter *emitter, const FunctionRow *row, uint32_t earlier_instructions)
{
    const Instructions *body = &emitter->builder->code->body;
    if (!row->declares || body->count == earlier_instructions)
        return;
    for (uint32_t i = earlier_instructions; i < body->count; i++)
        if (body->items[i]->effect != EFFECT_PURE || i + 1 == body->count)
            need_declared(emitter->module, body->items[i]->id, row->declares);
}

Id lower_builtin(Emitter *emitter, const Expression *expression)
{
    const FunctionRow *row = expression->builtin->row;
    uint32_t count = expression->operand_count;
    Id arguments[USUAL_ARGUMENTS];
    Place places[USUAL_ARGUMENTS];
    BuiltinStep call = {expression, count > USUAL_ARGUMENTS ? NEW_ARRAY(emitter->arena, Id, count) : arguments,
                        count > USUAL_ARGUMENTS ? NEW_ARRAY(emitter->arena, Place, count) : places};
    Id first_block = emitter->builder->block;
    for (uint32_t i = 0; i < count; i++)
        call.arguments[i] = evaluate_argument(emitter, expression, i, &call.places[i]);
    if (count && emitter->builder->block != first_block)
        call.arguments[0] = repeat_sampled_image(emitter, call.arguments[0]);

    Interpreter interpreter = {emitter, call, &step_rows[row->steps], expression->type, {0}};
    uint32_t earlier_instructions = emitter->builder->code->body.count;
    Id result = 0;
    while (interpreter.next->kind != STEP_END)
        result = run_step(&interpreter);
    note_declared(emitter, row, earlier_instructions);
    if (row->traits & TRAIT_terminates)
        emitter->builder->block = 0;
    return result;
}
