/* Removes unused instructions by mark and sweep. The roots are the instructions with side effects in each function, the
 * execution modes, the source information, and the globals that lowering gave EFFECT_ACTS to keep them. Marking also
 * rewrites each operand to its replacement, so later code need not call resolve. */
#include "spvgen/ir/module.h"

typedef struct {
    Module *module;
    Instructions pending; /* storage for the work stack; its depth is kept in a local variable, for speed */
} Marker;

/* Pushes the instruction unless it is already marked, and returns the new depth. The stack must have room. A branch on
 * the mark would often be mispredicted, so the entry is always written, and only the depth depends on the mark. */
static uint32_t push_unmarked(Marker *marker, uint32_t depth, Instruction *instruction)
{
    bool is_new = !(instruction->flags & FLAG_LIVE);
    marker->pending.items[depth] = instruction;
    instruction->flags |= FLAG_LIVE;
    return depth + is_new;
}

/* SPIR-V forbids a negative constant as an index. `a[i = -1]` makes one, and so can constant propagation in code that
 * never runs, as late as when a phi is replaced. It becomes INT32_MAX, which is also out of range, but valid. */
static void replace_negative_indices(Module *module, Instruction *chain)
{
    for (uint32_t i = chain->opcode == SpvOpAccessChain ? 1 : 2; i < chain->count; i++) {
        const Constant *index = constant_of(module, resolve(module, chain->operands[i]));
        if (index && sign_extend(index->type->scalar, index->bits[0]) < 0 &&
            scalar_category(index->type->scalar) == CATEGORY_SIGNED)
            chain->operands[i] = scalar_constant_id(module, SCALAR_INT, INT32_MAX);
    }
}

/* Marks the root and all that it uses. */
static void mark(Marker *marker, Instruction *root)
{
    Module *module = marker->module;
    for (uint32_t depth = push_unmarked(marker, 0, root); depth;) {
        Instruction *instruction = marker->pending.items[--depth];
        RESERVE(module->arena, &marker->pending, depth + 1 + instruction->count);
        if (instruction->opcode == SpvOpAccessChain || instruction->opcode == SpvOpUntypedAccessChainKHR)
            replace_negative_indices(module, instruction);
        if (instruction->type)
            depth = push_unmarked(marker, depth, definition(module, instruction->type));
        LiteralMask literals = instruction->literals;
        for (uint32_t i = 0, count = count_to_last_id(literals, instruction->count); i < count; i++)
            if (!is_literal_operand(literals, i)) {
                instruction->operands[i] = resolve(module, instruction->operands[i]);
                depth = push_unmarked(marker, depth, definition(module, instruction->operands[i]));
            }
    }
}

static void mark_side_effects(Marker *marker, const Instructions *list)
{
    FOR_EACH(instruction, list)
        if ((*instruction)->effect <= EFFECT_CONVERGENT)
            mark(marker, *instruction);
}

/* As most names and decorations do. */
static bool has_only_literals_after_target(const Instruction *instruction)
{
    LiteralMask ids = ~(instruction->literals | 1);
    return !ids || (uint32_t)lowest_bit(ids) >= instruction->count;
}

/* A name, decoration or forward pointer is live if its target is. Its other operands may make more constants live. */
static void mark_attached(Marker *marker, const Instructions *list)
{
    FOR_EACH(entry, list) {
        Instruction *instruction = *entry;
        if (instruction->flags & FLAG_LIVE || instruction->id ||
            !(definition(marker->module, instruction->operands[0])->flags & FLAG_LIVE))
            continue;
        if (has_only_literals_after_target(instruction))
            instruction->flags |= FLAG_LIVE;
        else
            mark(marker, instruction);
    }
}

static void drop_dead(Instructions *list)
{
    uint32_t kept = 0;
    FOR_EACH(instruction, list) {
        list->items[kept] = *instruction;
        kept += ((*instruction)->flags & FLAG_LIVE) != 0;
    }
    list->count = kept;
}

void mark_module(Module *module)
{
    Marker marker = {module, {0}};
    RESERVE(module->arena, &marker.pending, 128);
    FOR_EACH(code, &module->functions) {
        mark_side_effects(&marker, &(*code)->prologue);
        mark_side_effects(&marker, &(*code)->body);
    }
    mark_side_effects(&marker, &module->modes);
    mark_side_effects(&marker, &module->sources);
    FOR_EACH(global, &module->globals)
        if ((*global)->id && (*global)->effect == EFFECT_ACTS)
            mark(&marker, *global);
    mark_attached(&marker, &module->annotations);
    mark_attached(&marker, &module->annotations); /* for the constants that the first round brought in */
    mark_attached(&marker, &module->globals);
    mark_attached(&marker, &module->names);
}

void sweep_module(Module *module)
{
    mark_module(module);
    Instructions *sections[] = {&module->imports, &module->sources, &module->names, &module->annotations,
                                &module->globals};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        drop_dead(sections[i]);
    FOR_EACH(code, &module->functions) {
        drop_dead(&(*code)->prologue);
        drop_dead(&(*code)->body);
    }
}
