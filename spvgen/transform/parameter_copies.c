/* Works around a bug in spirv-cross. Where only one of an operation and its operand is RelaxedPrecision, the
 * GLSL that it writes reads a copy of the operand at the other precision. If the operand is a function
 * parameter, it forgets to declare that copy. So such operations are given a copy of the parameter,
 * made at the start of the function. */
#include "spvgen/transform/transform.h"

static bool differs_in_precision(const Instruction *user, const Instruction *operand)
{
    return operand->opcode == SpvOpFunctionParameter && (user->flags ^ operand->flags) & FLAG_RELAXED;
}

/* The copy goes through a variable, because glslang emits no OpCopyObject of a number. */
static Instruction *add_copy(Module *module, Code *code, Instructions *body, const Instruction *parameter)
{
    Id pointer = pointer_type_id(module, SpvStorageClassFunction, parameter->type);
    Instruction *variable =
        add_instruction(module, &code->prologue, SpvOpVariable, pointer, OPERANDS(SpvStorageClassFunction));
    add_instruction(module, body, SpvOpStore, 0, OPERANDS(variable->id, parameter->id));
    Instruction *copy = add_instruction(module, body, SpvOpLoad, parameter->type, OPERANDS(variable->id));
    variable->flags = copy->flags = parameter->flags & FLAG_RELAXED;
    return copy;
}

static void copy_parameters(Module *module, Code *code)
{
    Instructions body = {0};
    Map copies = {0};
    FOR_EACH(entry, &code->body) {
        Instruction *user = *entry;
        for (uint32_t i = 0; i < user->count && user->type; i++) {
            const Instruction *operand =
                is_literal_operand(user->literals, i) ? NULL : definition(module, resolve(module, user->operands[i]));
            if (!operand || !differs_in_precision(user, operand) || !takes_relaxed_precision(module, operand->type))
                continue;
            Instruction *copy = map_find(&copies, (MapKey){operand->id, 0});
            if (!copy) {
                copy = add_copy(module, code, &body, operand);
                map_store(module->arena, &copies, (MapKey){operand->id, 0}, copy);
            }
            user->operands[i] = copy->id;
        }
    }
    if (!body.count)
        return;
    FOR_EACH(entry, &code->body)
        PUSH(module->arena, &body, *entry);
    code->body = body;
}

void copy_relaxed_parameters(Module *module)
{
    FOR_EACH(code, &module->functions)
        if ((*code)->prologue.items[1]->opcode == SpvOpFunctionParameter)
            copy_parameters(module, *code);
}
