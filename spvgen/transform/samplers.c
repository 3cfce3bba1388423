/* With -fauto-combined-image-sampler each texture is a combined image and sampler, so no instruction reads a
 * `sampler` variable. Passing one to a function would still keep it in the module, so this removes such parameters
 * and their arguments. */
#include "spvgen/transform/transform.h"

static bool leads_to_sampler(const Module *module, Id type_id)
{
    const Instruction *type = definition(module, type_id);
    if (type->opcode != SpvOpTypePointer || type->operands[0] != SpvStorageClassUniformConstant)
        return false;
    for (type = definition(module, type->operands[1]); type->opcode == SpvOpTypeArray;)
        type = definition(module, type->operands[0]);
    return type->opcode == SpvOpTypeSampler;
}

static void remove_parameters(Module *module, Instructions *prologue)
{
    Instruction *header = prologue->items[0];
    Words signature = {0};
    PUSH(module->arena, &signature, header->type);
    uint32_t kept = 0;
    FOR_EACH(entry, prologue) {
        bool is_parameter = (*entry)->opcode == SpvOpFunctionParameter;
        if (is_parameter && leads_to_sampler(module, (*entry)->type)) {
            replace_instruction(*entry, undefined_id(module, (*entry)->type)); /* for its loads, which are all dead */
            continue;
        }
        if (is_parameter)
            PUSH(module->arena, &signature, (*entry)->type);
        prologue->items[kept++] = *entry;
    }
    prologue->count = kept;
    header->operands[1] = intern_global(module, SpvOpTypeFunction, 0, signature.items, signature.count)->id;
}

static void remove_arguments(const Module *module, Instruction *call)
{
    uint32_t kept = 1;
    for (uint32_t i = 1; i < call->count; i++)
        if (!leads_to_sampler(module, type_of(module, call->operands[i])))
            call->operands[kept++] = call->operands[i];
    call->count = kept;
}

void remove_sampler_arguments(Module *module)
{
    FOR_EACH(code, &module->functions) {
        remove_parameters(module, &(*code)->prologue);
        FOR_EACH(instruction, &(*code)->body)
            if ((*instruction)->opcode == SpvOpFunctionCall)
                remove_arguments(module, *instruction);
    }
}
