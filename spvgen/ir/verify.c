/* Checks that each function is in structured SSA form: blocks are well formed, constructs nest in the order of the
 * list, a phi has one value for each predecessor, and every definition dominates its uses. */
#include "spvgen/ir/inspect.h"
#include "spvgen/ir/structure.h"

typedef struct Block {
    Id label;
    Instruction **first, **end; /* after the label */
    VECTOR(struct Block *) predecessors;
    struct Block *dominator; /* the immediate one; NULL if nothing reaches the block, and itself for the entry */
    /* The dominator tree is numbered in preorder, so this block dominates those from `number` to `number + size - 1`.
     * `next_number` is for its next child, while the numbers are handed out. */
    uint32_t number, size, next_number;
    const Instruction *latest_phi; /* the last phi checked that lists this block as a predecessor */
} Block;

typedef struct {
    const Module *module;
    Block *blocks; /* of the function at hand, in order */
    uint32_t block_count;
    Block **defining_blocks;  /* by id: the block of the function at hand that defines it */
    bool *is_global;          /* by id */
    bool *is_defined_earlier; /* by id: the walk has passed its definition */
    Words open_merges;        /* of the constructs around the block at hand */
    const char *fault;
} Verifier;

static void require(Verifier *verifier, bool holds, const Instruction *instruction, const char *fault)
{
    if (holds || verifier->fault)
        return;
    Text text = {0};
    dump_instruction(verifier->module, instruction, &text);
    verifier->fault = arena_format(verifier->module->arena, "'%s' %s", text.items, fault);
}

static Block *block_of_label(const Verifier *verifier, Id label)
{
    label = resolve(verifier->module, label);
    return verifier->defining_blocks[label] && verifier->defining_blocks[label]->label == label
               ? verifier->defining_blocks[label]
               : NULL;
}

static void find_blocks(Verifier *verifier, const Code *code)
{
    uint32_t count = 1;
    FOR_EACH(entry, &code->body)
        count += (*entry)->opcode == SpvOpLabel;
    Block *block = verifier->blocks = NEW_ARRAY(verifier->module->arena, Block, count);
    verifier->block_count = count;
    *block = (Block){entry_block(code), code->body.items, code->body.items, .dominator = block};
    FOR_EACH(entry, &code->prologue) {
        verifier->defining_blocks[(*entry)->id] = block;
        verifier->is_defined_earlier[(*entry)->id] = true;
    }
    FOR_EACH(entry, &code->body) {
        if ((*entry)->opcode == SpvOpLabel)
            *++block = (Block){(*entry)->id, entry + 1};
        block->end = entry + 1;
        verifier->defining_blocks[(*entry)->id] = block;
    }
}

/* Adds the edge, and moves the target's immediate dominator up to the common ancestor of its predecessors. One pass is
 * enough, because structured order puts a block after its dominators and only a back edge goes to an earlier block. */
static void add_branch(Verifier *verifier, Block *from, Block *to)
{
    if (!to->predecessors.count || LAST(&to->predecessors) != from)
        PUSH(verifier->module->arena, &to->predecessors, from);
    if (!from->dominator || to <= from)
        return;
    Block *common = to->dominator ? to->dominator : from;
    while (common != from)
        if (common > from)
            common = common->dominator;
        else
            from = from->dominator;
    to->dominator = common;
}

static void link_block(Verifier *verifier, Block *block)
{
    const Module *module = verifier->module;
    const Instruction *last = block->end > block->first ? block->end[-1] : definition(module, block->label);
    require(verifier, !last->id && last->opcode != SpvOpStore && !opens_construct(last->opcode), last,
            "ends a block, but is no terminator");
    for (uint32_t i = 0; i < last->count; i++) {
        if (!is_branch_target(module, last, i))
            continue;
        Block *target = block_of_label(verifier, last->operands[i]);
        require(verifier, target, last, "goes to no block of this function");
        if (!target)
            continue;
        Instruction **merge = target <= block ? find_merge(target->first, target->end) : NULL;
        require(verifier, target > block || (merge && (*merge)->opcode == SpvOpLoopMerge), last,
                "goes back to a block that is no loop's header");
        add_branch(verifier, block, target);
    }
}

static void number_dominator_tree(Verifier *verifier)
{
    Block *entry = verifier->blocks, *end = entry + verifier->block_count;
    for (Block *block = end - 1; block > entry; block--)
        if (block->dominator)
            block->dominator->size += ++block->size;
    entry->size++;
    entry->next_number = 1;
    for (Block *block = entry + 1; block < end; block++)
        if (block->dominator) {
            block->number = block->dominator->next_number;
            block->dominator->next_number += block->size;
            block->next_number = block->number + 1;
        }
}

/* Every block counts as dominating an unreachable one. */
static bool dominates(const Block *definer, const Block *user)
{
    return !user->dominator || (definer->dominator && user->number - definer->number < definer->size);
}

static void check_use(Verifier *verifier, const Instruction *user, Id value, const Block *block)
{
    value = resolve(verifier->module, value);
    const Block *definer = verifier->defining_blocks[value];
    if (verifier->is_global[value] || definition(verifier->module, value)->opcode == SpvOpLabel)
        return;
    require(verifier, definer, user, "uses a value that is not in this function");
    require(verifier,
            !definer ||
                (dominates(definer, block) && (user->opcode == SpvOpPhi || verifier->is_defined_earlier[value])),
            user, "uses a value that does not dominate it");
}

static void check_phi(Verifier *verifier, const Instruction *phi, Block *block)
{
    const Module *module = verifier->module;
    require(verifier, phi->count == 2 * block->predecessors.count, phi, "does not have one value for each predecessor");
    for (uint32_t i = 0; i < phi->count; i += 2) {
        Block *from = block_of_label(verifier, phi->operands[i + 1]);
        require(verifier, type_of(module, resolve(module, phi->operands[i])) == phi->type, phi,
                "has a value of another type");
        if (!from)
            continue;
        from->latest_phi = phi;
        check_use(verifier, phi, phi->operands[i], from);
    }
    FOR_EACH(predecessor, &block->predecessors)
        require(verifier, (*predecessor)->latest_phi == phi, phi, "lacks one of its block's predecessors");
}

static void check_access(Verifier *verifier, const Instruction *access)
{
    const Module *module = verifier->module;
    const Instruction *pointer = definition(module, type_of(module, resolve(module, access->operands[0])));
    Id type = access->opcode == SpvOpLoad ? access->type : type_of(module, resolve(module, access->operands[1]));
    require(verifier, pointer->opcode != SpvOpTypePointer || pointer->operands[1] == type, access,
            "has another type than its pointer leads to");
}

static void check_instruction(Verifier *verifier, Block *block, Instruction **entry)
{
    const Instruction *instruction = *entry;
    SpvOp opcode = instruction->opcode;
    if (opcode == SpvOpPhi) {
        require(verifier, entry == block->first || entry[-1]->opcode == SpvOpPhi, instruction,
                "is not at the start of its block");
        check_phi(verifier, instruction, block);
        return;
    }
    require(verifier, !is_branch(opcode) || entry + 1 == block->end, instruction, "is not at the end of its block");
    if (opens_construct(opcode)) {
        require(verifier, entry + 2 == block->end && is_branch(entry[1]->opcode), instruction,
                "is not just before a branch");
        PUSH(verifier->module->arena, &verifier->open_merges, resolve(verifier->module, instruction->operands[0]));
    }
    if (opcode == SpvOpLoad || opcode == SpvOpStore)
        check_access(verifier, instruction);
    for (uint32_t i = 0; i < instruction->count; i++)
        if (!is_literal_operand(instruction->literals, i))
            check_use(verifier, instruction, instruction->operands[i], block);
}

static void forget_list(Verifier *verifier, const Instructions *list)
{
    FOR_EACH(entry, list)
        verifier->defining_blocks[(*entry)->id] = NULL;
}

static void verify_function(Verifier *verifier, const Code *code)
{
    find_blocks(verifier, code);
    Block *end = verifier->blocks + verifier->block_count;
    for (Block *block = verifier->blocks; block < end; block++)
        link_block(verifier, block);
    number_dominator_tree(verifier);
    Words *merges = &verifier->open_merges;
    for (Block *block = verifier->blocks; block < end && !verifier->fault; block++) {
        merges->count -= merges->count && LAST(merges) == block->label;
        for (Instruction **entry = block->first; entry < block->end; entry++) {
            if (!is_cancelled(*entry))
                check_instruction(verifier, block, entry);
            verifier->is_defined_earlier[(*entry)->id] = true;
        }
    }
    if (merges->count)
        require(verifier, false, definition(verifier->module, LAST(merges)),
                "is a merge block that is missing or out of order");
    forget_list(verifier, &code->prologue);
    forget_list(verifier, &code->body);
}

const char *verify_module(const Module *module)
{
    uint32_t count = module->definitions.count;
    Verifier verifier = {module, .defining_blocks = NEW_ARRAY(module->arena, Block *, count),
                         .is_global = NEW_ARRAY(module->arena, bool, count),
                         .is_defined_earlier = NEW_ARRAY(module->arena, bool, count)};
    const Instructions *sections[] = {&module->imports, &module->sources, &module->globals};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        FOR_EACH(entry, sections[i])
            verifier.is_global[(*entry)->id] = true;
    FOR_EACH(code, &module->functions)
        FOR_EACH(entry, &(*code)->prologue)
            verifier.is_global[(*entry)->id] |= (*entry)->opcode == SpvOpFunction;
    FOR_EACH(code, &module->functions)
        if ((*code)->body.count && !verifier.fault)
            verify_function(&verifier, *code);
    return verifier.fault;
}
