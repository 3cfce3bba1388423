#include "spvgen/analysis/precise.h"

#include "spvgen/analysis/flow.h"

/* The node that stands for the memory behind a pointer: its variable or parameter. Any two buffer references may alias,
 * so they all share node 0. */
static Id memory_of(const Module *module, Id pointer)
{
    return storage_class_of(module, pointer) == SpvStorageClassPhysicalStorageBuffer ? 0
                                                                                     : root_pointer(module, pointer);
}

static void link_call(Flow *sources, const Instruction *call)
{
    const Module *module = sources->module;
    for (uint32_t i = 1; i < call->count; i++) {
        Id parameter = parameter_of(module, call, i), argument = call->operands[i];
        add_flow(sources, parameter, argument);
        if (definition(module, type_of(module, argument))->opcode == SpvOpTypePointer)
            add_flow(sources, memory_of(module, argument), parameter); /* the callee may store through it */
    }
}

/* Makes the edges from a value back to its sources, other than its operands: those through memory and calls. A
 * function's id stands for what it returns, and a variable's id for what it holds. */
static Flow find_sources(Module *module)
{
    Flow sources = new_flow(module);
    FOR_EACH(code, &module->functions)
        FOR_EACH(entry, &(*code)->body) {
            const Instruction *instruction = *entry;
            const uint32_t *operands = instruction->operands;
            if (instruction->opcode == SpvOpStore)
                add_flow(&sources, memory_of(module, operands[0]), operands[1]);
            else if (instruction->opcode == SpvOpLoad)
                add_flow(&sources, instruction->id, memory_of(module, operands[0]));
            else if (instruction->opcode == SpvOpReturnValue)
                add_flow(&sources, (*code)->prologue.items[0]->id, operands[0]);
            else if (instruction->opcode == SpvOpFunctionCall)
                link_call(&sources, instruction);
        }
    return sources;
}

static bool can_contract(const Module *module, const Instruction *instruction)
{
    if (instruction->opcode == SpvOpExtInst)
        return instruction->operands[0] == module->instruction_sets[SET_standard] &&
               instruction->operands[1] == GLSLstd450Fma;
    const Type *type = definition(module, instruction->type)->source_type;
    return opcode_row(instruction->opcode)->class == CLASS_ARITHMETIC && type && is_float(type->scalar);
}

void mark_precise(Module *module)
{
    if (!module->precise_values.count)
        return;
    Flow sources = find_sources(module);
    FOR_EACH(value, &module->precise_values)
        reach(&sources, *value);
    for (Instruction *instruction; (instruction = next_reached(&sources));) {
        if (instruction->flags & FLAG_CONSTANT)
            continue;
        if (can_contract(module, instruction))
            instruction->flags |= FLAG_PRECISE;
        for (uint32_t i = 0; i < instruction->count; i++)
            if (!is_literal_operand(instruction->literals, i))
                reach(&sources, instruction->operands[i]);
    }
}
