/* Dead code, found the optimistic way: everything is dead until something that acts needs it. An instruction needs its
 * operands and the construct around it. Two kinds of instruction are needed in the other direction, as dependents: a
 * store by the local, private or shared variable that it writes, and a branch by the construct that it steers or
 * leaves. A construct goes by the label of its merge block. */
#include "spvgen/analysis/promotion.h"
#include "spvgen/ir/structure.h"
#include "spvgen/optimize/optimize.h"

typedef struct {
    Instruction *dependents;
    Id owner; /* of a merge block or continue target: the construct that a branch to it belongs to */
    Id loop;  /* of a construct: the innermost loop that it is, or is in */
    bool is_needed;
} Node;

typedef struct {
    Module *module;
    Node *nodes; /* by id */
    Words open_constructs;
    Instructions pending;
} Liveness;

static void need(Liveness *liveness, Instruction *instruction)
{
    if (instruction->id && liveness->nodes[instruction->id].is_needed)
        return;
    liveness->nodes[instruction->id].is_needed = true;
    PUSH(liveness->module->arena, &liveness->pending, instruction);
}

static void need_construct(Liveness *liveness, Id construct)
{
    if (construct)
        need(liveness, definition(liveness->module, construct));
}

static void need_if(Liveness *liveness, Id id, Instruction *dependent)
{
    dependent->next_dependent = liveness->nodes[id].dependents;
    liveness->nodes[id].dependents = dependent;
}

/* Whether only this invocation writes it. */
static bool is_own_variable(const Module *module, Id pointer)
{
    const Instruction *variable = definition(module, pointer);
    if (variable->opcode != SpvOpVariable || !is_private_memory(module, pointer))
        return false;
    const Type *type = definition(module, definition(module, variable->type)->operands[1])->source_type;
    return !type || !is_fragile(type);
}

/* Whether stores to it matter only if the module reads it. Shared blocks lie over one another, so theirs always do. */
static bool is_unseen_outside(const Module *module, Id pointer)
{
    const Instruction *variable = definition(module, pointer);
    if (variable->opcode != SpvOpVariable || variable->operands[0] != SpvStorageClassWorkgroup)
        return is_own_variable(module, pointer);
    return !module->has_shared_block;
}

static void classify_branch(Liveness *liveness, Instruction *branch)
{
    Id owner = branch->opcode == SpvOpBranch ? liveness->nodes[branch->operands[0]].owner : 0;
    if (owner || branch->construct)
        need_if(liveness, owner ? owner : branch->construct, branch);
}

static void classify(Liveness *liveness, Instruction *instruction)
{
    const Module *module = liveness->module;
    SpvOp opcode = instruction->opcode;
    Id root = opcode == SpvOpStore || opcode == SpvOpLoad ? root_pointer(module, instruction->operands[0]) : 0;
    if (is_branch(opcode))
        classify_branch(liveness, instruction);
    else if (opcode == SpvOpStore && instruction->effect == EFFECT_ACTS && is_unseen_outside(module, root))
        need_if(liveness, root, instruction);
    else if (instruction->effect <= EFFECT_CONVENES && !opens_construct(opcode))
        need(liveness, instruction);
    else if (instruction->effect == EFFECT_OBSERVES && opcode != SpvOpPhi && !(instruction->flags & FLAG_UNWATCHED) &&
             !is_own_variable(module, root))
        need_construct(liveness, liveness->nodes[instruction->construct].loop); /* it may be waiting for a write */
}

static void open_construct(Liveness *liveness, Instruction **merge)
{
    Id construct = (*merge)->operands[0], outer = LAST(&liveness->open_constructs);
    bool is_loop = (*merge)->opcode == SpvOpLoopMerge;
    PUSH(liveness->module->arena, &liveness->open_constructs, construct);
    liveness->nodes[construct].owner = construct;
    liveness->nodes[construct].loop = is_loop ? construct : liveness->nodes[outer].loop;
    if (is_loop)
        liveness->nodes[(*merge)->operands[1]].owner = construct;
}

static void survey(Liveness *liveness, const Instructions *body)
{
    Words *open = &liveness->open_constructs;
    Id merged = 0;
    FOR_EACH(entry, body) {
        Instruction *instruction = *entry;
        if (instruction->flags & FLAG_REPLACED)
            continue;
        if (instruction->opcode == SpvOpLabel) {
            merged = instruction->id == LAST(open) ? open->items[--open->count] : 0;
            instruction->construct = LAST(open);
            Instruction **merge = find_merge(entry + 1, body->items + body->count);
            if (merge && (*merge)->opcode == SpvOpLoopMerge) /* a loop's header is inside it */
                open_construct(liveness, merge);
            continue;
        }
        if (instruction->opcode == SpvOpSelectionMerge)
            open_construct(liveness, entry);
        bool joins = merged && (instruction->opcode == SpvOpPhi || instruction->opcode == SpvOpUnreachable);
        instruction->construct = joins ? merged : LAST(open);
        classify(liveness, instruction);
    }
}

static void propagate(Liveness *liveness)
{
    const Module *module = liveness->module;
    while (liveness->pending.count) {
        Instruction *instruction = liveness->pending.items[--liveness->pending.count];
        need_construct(liveness, instruction->construct);
        for (uint32_t i = 0; i < instruction->count; i++) {
            if (is_literal_operand(instruction->literals, i))
                continue;
            Instruction *operand = definition(module, resolve(module, instruction->operands[i]));
            if (operand->opcode != SpvOpLabel)
                need(liveness, operand);
        }
        for (Instruction *next = liveness->nodes[instruction->id].dependents; next; next = next->next_dependent)
            need(liveness, next);
    }
}

static bool is_kept(const Liveness *liveness, const Instruction *instruction)
{
    const Module *module = liveness->module;
    if (instruction->id)
        return liveness->nodes[instruction->id].is_needed || instruction->opcode == SpvOpLabel;
    if (instruction->opcode != SpvOpStore)
        return true;
    Id root = root_pointer(module, instruction->operands[0]);
    return instruction->effect == EFFECT_ACTS && (!is_unseen_outside(module, root) || liveness->nodes[root].is_needed);
}

/* A dead construct becomes a branch to its merge block. */
static void rewrite(Liveness *liveness, Instructions *body)
{
    uint32_t kept = 0;
    Id skipped = 0;
    FOR_EACH(entry, body) {
        Instruction *instruction = *entry;
        bool opens = opens_construct(instruction->opcode);
        if (skipped && instruction->id != skipped)
            continue;
        skipped = opens && !liveness->nodes[instruction->operands[0]].is_needed ? instruction->operands[0] : 0;
        if (skipped)
            body->items[kept++] = new_instruction(liveness->module, SpvOpBranch, 0, &skipped, 1);
        else if (is_kept(liveness, instruction))
            body->items[kept++] = instruction;
    }
    body->count = kept;
}

void remove_dead_code(Module *module)
{
    Liveness liveness = {.module = module, .nodes = NEW_ARRAY(module->arena, Node, module->definitions.count)};
    RESERVE(module->arena, &liveness.pending, 128);
    PUSH(module->arena, &liveness.open_constructs, 0);
    FOR_EACH(code, &module->functions)
        survey(&liveness, &(*code)->body);
    propagate(&liveness);
    FOR_EACH(code, &module->functions)
        rewrite(&liveness, &(*code)->body);
}
