/* Simplifies control flow in one walk, which copies each function block by block. At each label it looks back at what
 * it has just copied, and may:
 *
 * - flatten a small selection (if-conversion), so that `if (c) x = a + 1;` becomes `x = OpSelect c (a + 1) x`;
 * - join the block to its only predecessor;
 * - drop an empty `else`, or a switch that has only a default.
 *
 * An inner construct is finished before the one around it, so nested selections collapse from the inside. Throughout,
 * `start` is the index in the output of the selection's OpSelectionMerge, which its branch follows. */
#include "spvgen/ir/builder.h"
#include "spvgen/ir/structure.h"
#include "spvgen/optimize/optimize.h"

/* A selection that costs up to this many instructions, its phis included, is cheaper without its branches. */
enum { MOST_FLATTENED = 8 };

typedef struct {
    uint32_t predecessors;
    /* For the merge block of a selection: the header block, and one more than the index of its OpSelectionMerge in the
     * output. Both are 0 for any other block. */
    Id header;
    uint32_t selection;
    bool is_merge, is_continue;
} Block;

typedef struct {
    Module *module;
    Builder builder;
    Block *blocks; /* by label */
    Instruction **next, **end;
} Copier;

static Instructions *output(const Copier *copier)
{
    return &copier->builder.code->body;
}

static void note_targets(Copier *copier, const Instruction *instruction)
{
    if (is_branch(instruction->opcode)) {
        for (uint32_t i = 0; i < instruction->count; i++)
            if (is_branch_target(copier->module, instruction, i))
                copier->blocks[instruction->operands[i]].predecessors++;
    } else if (instruction->opcode == SpvOpLoopMerge) {
        copier->blocks[instruction->operands[0]].is_merge = true;
        copier->blocks[instruction->operands[1]].is_continue = true;
    } else if (instruction->opcode == SpvOpSelectionMerge) {
        copier->blocks[instruction->operands[0]].is_merge = true;
        copier->blocks[instruction->operands[0]].selection = output(copier)->count + 1;
        copier->blocks[instruction->operands[0]].header = copier->builder.block;
    }
}

/* Whether the instruction is safe to execute even when its arm is not taken. The branch may be what guards a divisor,
 * an index or a descriptor. */
static bool is_speculatable(const Module *module, const Instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    if (instruction->effect != EFFECT_PURE)
        return false;
    const Type *type = definition(module, instruction->type)->source_type;
    if (!type || !is_numeric(type))
        return false;
    if (opcode == SpvOpUDiv || opcode == SpvOpSDiv || opcode == SpvOpUMod || opcode == SpvOpSMod) {
        const Constant *divisor = constant_of(module, instruction->operands[1]);
        return divisor && type->kind == TYPE_SCALAR && constant_integer(divisor, 0) > 0;
    }
    if (opcode == SpvOpLoad)
        return definition(module, instruction->operands[0])->opcode == SpvOpVariable;
    if (opcode == SpvOpExtInst)
        return instruction->operands[0] == module->instruction_sets[SET_standard];
    /* Instructions that SPIR-V has added since 1.0 are left out, because not all of them are cheap. */
    return opcode_row(opcode)->class != CLASS_OTHER && opcode_row(opcode)->need.version == 10 &&
           opcode != SpvOpVectorExtractDynamic;
}

static bool is_selectable(const Module *module, const Instruction *phi)
{
    const Type *type = source_type_of(module, phi->id);
    return (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR) && !(type->contains & module->storage_only);
}

static bool can_flatten(const Copier *copier, uint32_t start, Id merge)
{
    const Instructions *code = output(copier);
    if (code->items[start]->operands[1] & SpvSelectionControlDontFlattenMask ||
        code->items[start + 1]->opcode != SpvOpBranchConditional)
        return false;
    int budget = MOST_FLATTENED;
    for (uint32_t i = start + 2; i < code->count; i++) {
        const Instruction *instruction = code->items[i];
        if (instruction->opcode == SpvOpLabel ||
            (instruction->opcode == SpvOpBranch && instruction->operands[0] == merge))
            continue;
        if (--budget < 0 || !is_speculatable(copier->module, instruction))
            return false;
    }
    for (Instruction **phi = copier->next; (*phi)->opcode == SpvOpPhi; phi++)
        if (--budget < 0 || !is_selectable(copier->module, *phi))
            return false;
    return true;
}

static void select_for_phi(Copier *copier, Instruction *phi, Id condition, Id true_block)
{
    Module *module = copier->module;
    uint32_t first = resolve(module, phi->operands[1]) == true_block ? 0 : 2;
    if (spirv_version(module) < 14)
        condition = emit_splat(&copier->builder, condition, source_type_of(module, phi->id)->rows);
    copier->builder.relaxed = phi->flags & FLAG_RELAXED;
    replace_instruction(phi, EMIT(&copier->builder, SpvOpSelect, phi->type, condition,
                                  resolve(module, phi->operands[first]), resolve(module, phi->operands[2 - first])));
}

/* The header, the arms and the merge block become one block. */
static void flatten(Copier *copier, uint32_t start, Instruction *merge)
{
    Instructions *code = output(copier);
    const Instruction *branch = code->items[start + 1];
    Id header = copier->blocks[merge->id].header;
    uint32_t kept = start;
    for (uint32_t i = start + 2; i < code->count; i++)
        if (code->items[i]->type)
            code->items[kept++] = code->items[i];
    code->count = kept;
    while ((*copier->next)->opcode == SpvOpPhi) {
        copier->builder.site = (*copier->next)->site;
        select_for_phi(copier, *copier->next++, resolve(copier->module, branch->operands[0]), branch->operands[1]);
    }
    replace_instruction(merge, header);
    copier->builder.block = header;
}

/* Lets the header branch straight to the merge block if the false arm is empty. The true arm always keeps its block, so
 * that the phis can tell the two edges apart. */
static void skip_empty_arm(Copier *copier, uint32_t start, Id merge)
{
    Instructions *code = output(copier);
    Instruction *branch = code->items[start + 1], *label = code->items[code->count - 2];
    if (branch->opcode != SpvOpBranchConditional || branch->operands[2] != label->id ||
        LAST(code)->opcode != SpvOpBranch || LAST(code)->operands[0] != merge)
        return;
    branch->operands[2] = merge;
    replace_instruction(label, copier->blocks[merge].header);
    code->count -= 2;
}

/* Whether the block is reached only by falling out of the one before it. SPIR-V, 2.11: a merge block and a loop header
 * must stay blocks of their own, and a continue target cannot be a merge block too. */
static bool can_merge(const Copier *copier, Id label)
{
    const Instructions *code = output(copier);
    const Block *block = &copier->blocks[label], *previous = &copier->blocks[copier->builder.block];
    if (block->predecessors != 1 || block->is_merge || LAST(code)->opcode != SpvOpBranch ||
        LAST(code)->operands[0] != label || (code->count > 1 && code->items[code->count - 2]->opcode == SpvOpLoopMerge))
        return false;
    Instruction **merge = find_merge(copier->next, copier->end);
    if (merge && ((*merge)->opcode == SpvOpLoopMerge || block->is_continue))
        return false;
    return !(block->is_continue && previous->is_merge);
}

/* A switch that has only a default is needless if nothing breaks out of it before its end. */
static void unwrap_only_case(Copier *copier, uint32_t start, Id merge)
{
    Instructions *code = output(copier);
    Block *block = &copier->blocks[merge];
    const Instruction *branch = code->items[start + 1];
    if (branch->opcode != SpvOpSwitch || branch->count != 2 || block->predecessors != 1 ||
        LAST(code)->opcode != SpvOpBranch || LAST(code)->operands[0] != merge)
        return;
    for (uint32_t i = start + 3; i < code->count; i++)
        code->items[i - 3] = code->items[i];
    code->count -= 3;
    replace_instruction(definition(copier->module, branch->operands[1]), block->header);
    copier->builder.block = resolve(copier->module, copier->builder.block);
    *block = (Block){.predecessors = 1};
}

static void copy_label(Copier *copier, Instruction *label)
{
    if (copier->blocks[label->id].selection)
        unwrap_only_case(copier, copier->blocks[label->id].selection - 1, label->id);
    uint32_t selection = copier->blocks[label->id].selection;
    if (selection && can_flatten(copier, selection - 1, label->id)) {
        flatten(copier, selection - 1, label);
    } else if (can_merge(copier, label->id)) {
        output(copier)->count--;
        replace_instruction(label, copier->builder.block);
    } else {
        if (selection)
            skip_empty_arm(copier, selection - 1, label->id);
        place_label(&copier->builder, label->id);
    }
}

static void copy_instruction(Copier *copier, Instruction *instruction)
{
    Id value = instruction->opcode == SpvOpPhi ? trivial_phi_value(copier->module, instruction) : 0;
    if (value) {
        replace_instruction(instruction, value);
        return;
    }
    note_targets(copier, instruction);
    PUSH(copier->module->arena, output(copier), instruction);
}

static bool has_several_blocks(const Code *code)
{
    FOR_EACH(entry, &code->body)
        if ((*entry)->opcode == SpvOpLabel)
            return true;
    return false;
}

void simplify_control_flow(Module *module)
{
    Copier copier = {.module = module,
                     .builder = {.module = module, .simplifies = true},
                     .blocks = NEW_ARRAY(module->arena, Block, module->definitions.count)};
    FOR_EACH(entry, &module->functions) {
        if (!has_several_blocks(*entry))
            continue;
        Code *code = copier.builder.code = *entry;
        Instructions input = code->body;
        code->body = (Instructions){0};
        RESERVE(module->arena, &code->body, input.count);
        copier.builder.block = entry_block(code);
        for (copier.next = input.items, copier.end = input.items + input.count; copier.next < copier.end;) {
            Instruction *instruction = *copier.next++;
            (instruction->opcode == SpvOpLabel ? copy_label : copy_instruction)(&copier, instruction);
        }
    }
}
