/* Aggressive dead code elimination: every instruction is assumed dead until one with a side effect is found to need it.
 * An instruction needs its operands and the construct around it. A construct is identified by the label of its merge
 * block. A function is not scanned until something needs it.
 *
 * Two kinds of instruction are not operands of anything, and are instead listed as dependents of what keeps them alive:
 *
 * - a store to a local, private or shared variable is needed once that variable is;
 * - a branch is needed once the construct that it steers or leaves is.
 *
 * Vectors are tracked by component. In min(vec4(fetched.rgb, alpha), limit).a the fetch is dead. */
#include "spvgen/analysis/promotable.h"
#include "spvgen/ir/structure.h"
#include "spvgen/optimize/components.h"
#include "spvgen/optimize/optimize.h"

typedef struct {
    Instruction *dependents; /* what becomes needed when this id does */
    Id owner;                /* of a merge block or continue target: the construct that a branch to it belongs to */
    Id loop;                 /* of a construct: the innermost loop that it is, or is in */
    Components needed;       /* 0 if it is dead; ALL_COMPONENTS unless it is a vector */
} Node;

typedef struct {
    Module *module;
    Node *nodes; /* by id */
    Words open_constructs;
    Instructions pending;
} Liveness;

static inline void need_components(Liveness *liveness, Instruction *instruction, Components components)
{
    Node *node = &liveness->nodes[instruction->id];
    if (instruction->id && !(components & ~node->needed))
        return;
    node->needed |= components;
    PUSH(liveness->module->arena, &liveness->pending, instruction);
}

static void need(Liveness *liveness, Instruction *instruction)
{
    need_components(liveness, instruction, ALL_COMPONENTS);
}

static void need_construct(Liveness *liveness, Id construct)
{
    if (construct)
        need(liveness, definition(liveness->module, construct));
}

/* Makes `dependent` needed as soon as `id` is, which may be now. */
static void need_if(Liveness *liveness, Id id, Instruction *dependent)
{
    if (liveness->nodes[id].needed) {
        need(liveness, dependent);
        return;
    }
    dependent->next_dependent = liveness->nodes[id].dependents;
    liveness->nodes[id].dependents = dependent;
}

/* Whether the pointer is a local or private variable whose accesses may be removed. */
static bool is_own_variable(const Module *module, Id pointer)
{
    const Instruction *variable = definition(module, pointer);
    if (variable->opcode != SpvOpVariable || !is_private_memory(module, pointer))
        return false;
    const Type *type = definition(module, definition(module, variable->type)->operands[1])->source_type;
    return !type || !must_stay_in_memory(type);
}

/* Whether stores to this variable matter only if the module reads the variable. That holds for a `shared` variable too,
 * unless the shader has `shared` blocks, which alias one another. */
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
    else if (instruction->effect <= EFFECT_CONVERGENT && !opens_construct(opcode))
        need(liveness, instruction);
    else if (instruction->effect == EFFECT_OBSERVES && opcode != SpvOpPhi && !(instruction->flags & FLAG_PLAIN_LOAD) &&
             !is_own_variable(module, root))
        /* The loop may be polling for another invocation's write, so it stays. */
        need_construct(liveness, liveness->nodes[instruction->construct].loop);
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

/* Gives each instruction of a function its construct, and finds the roots and the dependents. A phi or OpUnreachable in
 * a merge block belongs to the construct that ends there, since it depends on that construct's branches. */
static void scan_function(Liveness *liveness, const Instructions *body)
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
        if (instruction->opcode == SpvOpFunction)
            scan_function(liveness, &instruction->code->body);
        need_construct(liveness, instruction->construct);
        Components components = liveness->nodes[instruction->id].needed;
        bool is_partial = may_use_part(instruction, components);
        for (uint32_t i = 0; i < instruction->count; i++) {
            if (is_literal_operand(instruction->literals, i))
                continue;
            Instruction *operand = definition(module, resolve(module, instruction->operands[i]));
            if (operand->opcode == SpvOpLabel || operand->flags & FLAG_CONSTANT)
                continue;
            need_components(liveness, operand,
                            is_partial ? used_components(module, instruction, i, components) : ALL_COMPONENTS);
        }
        for (Instruction *next = liveness->nodes[instruction->id].dependents; next; next = next->next_dependent)
            need(liveness, next);
    }
}

static bool is_kept(const Liveness *liveness, const Instruction *instruction)
{
    const Module *module = liveness->module;
    if (instruction->id)
        return liveness->nodes[instruction->id].needed || instruction->opcode == SpvOpLabel;
    if (instruction->opcode != SpvOpStore)
        return true;
    Id root = root_pointer(module, instruction->operands[0]);
    return instruction->effect == EFFECT_ACTS && (!is_unseen_outside(module, root) || liveness->nodes[root].needed);
}

/* A live instruction has a dead operand when that supplied only components that nothing reads. A zero
 * constant replaces it. */
static void replace_dead_operands(const Liveness *liveness, Instruction *instruction)
{
    Module *module = liveness->module;
    for (uint32_t i = 0; i < instruction->count; i++) {
        if (is_literal_operand(instruction->literals, i))
            continue;
        const Instruction *operand = definition(module, resolve(module, instruction->operands[i]));
        if (operand->type && !(operand->flags & FLAG_CONSTANT) && !liveness->nodes[operand->id].needed)
            instruction->operands[i] =
                numeric_constant_id(module, new_constant(module->arena, source_type_of(module, operand->id)));
    }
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
        skipped = opens && !liveness->nodes[instruction->operands[0]].needed ? instruction->operands[0] : 0;
        if (skipped)
            body->items[kept++] = new_instruction(liveness->module, SpvOpBranch, 0, &skipped, 1);
        else if (is_kept(liveness, instruction))
            body->items[kept++] = instruction;
        Components needed = liveness->nodes[instruction->id].needed;
        if (needed && may_use_part(instruction, needed))
            replace_dead_operands(liveness, instruction);
    }
    body->count = kept;
}

void remove_dead_code(Module *module)
{
    Liveness liveness = {.module = module, .nodes = NEW_ARRAY(module->arena, Node, module->definitions.count)};
    RESERVE(module->arena, &liveness.pending, 128);
    PUSH(module->arena, &liveness.open_constructs, 0);
    FOR_EACH(code, &module->functions) {
        Instruction *header = (*code)->prologue.items[0];
        if (header->id == module->entry_point || !module->entry_point || module->context->options.keep_uncalled)
            need(&liveness, header);
    }
    propagate(&liveness);
    uint32_t kept = 0;
    FOR_EACH(code, &module->functions)
        if (liveness.nodes[(*code)->prologue.items[0]->id].needed) {
            rewrite(&liveness, &(*code)->body);
            module->functions.items[kept++] = *code;
        }
    module->functions.count = kept;
}
