#include "sema/folding/steps.h"

#include "sema/folding/fold.h"
#include "sema/program/builtin.h"

typedef struct {
    TypeTable *types;
    const Expression *call;
    const Step *next;
    const Constant *temporaries[MOST_TEMPORARIES];
} Folder;

/* Evaluates the next step and its operands, which follow it in prefix order. Returns NULL if any cannot be folded. */
static const Constant *fold_step(Folder *folder)
{
    Arena *arena = folder->types->context->arena;
    const Expression *call = folder->call;
    const Step *step = folder->next++;
    const Constant *operands[MOST_STEP_OPERANDS] = {0};
    const Type *type =
        step->types[0] ? resolve_pattern(folder->types, call->builtin, step_types[step->types[0]]) : call->type;
    if (step->kind == STEP_CAST && folder->next->kind == STEP_NUMBER)
        return uniform_constant(arena, type, step_numbers[folder->next++->index]);
    for (uint32_t i = 0; i < step->operand_count; i++)
        if (!(operands[i] = fold_step(folder)))
            return NULL;
    switch (step->kind) {
    case STEP_NUMBER:
        return uniform_constant(arena, SCALAR_TYPE(UINT), step_numbers[step->index]);
    case STEP_PARAMETER:
        return step->index < call->operand_count ? call->operands[step->index]->constant : NULL;
    case STEP_TEMPORARY:
        return folder->temporaries[step->index];
    case STEP_SET_TEMPORARY:
        return folder->temporaries[step->index] = operands[0];
    case STEP_CAST:
        operands[0] =
            operands[0] ? fold_conversion(arena, with_scalar(operands[0]->type, type->scalar), operands[0]) : NULL;
        return operands[0] ? fold_constructor(arena, type, operands, 1) : NULL;
    case STEP_OPERATION:
        return step->types[1]
                   ? NULL
                   : fold_operation(arena, choose_operation(step, call), type, operands, step->operand_count);
    default:
        return NULL;
    }
}

const Constant *fold_builtin(TypeTable *types, const Expression *call)
{
    Folder folder = {types, call, &step_rows[call->builtin->row->steps], {0}};
    const Constant *result;
    do
        result = fold_step(&folder);
    while (result && folder.next->kind != STEP_END);
    return result;
}
