/* Mark and sweep. The roots are the functions, the execution modes, and the globals that lowering left as acting. */
#include "spvgen/ir/module.h"

/* Only instructions with a result wait in `pending`, and each only once, so it needs no check for room. */
typedef struct {
    Module *module;
    Instruction **pending;
} Marker;

/* Whether the instruction is new is hard to predict, so it is pushed in any case, and the stack grows only if so. */
static Instruction **push_unmarked(Instruction **top, Instruction *instruction)
{
    bool is_new = !(instruction->flags & FLAG_LIVE);
    instruction->flags |= FLAG_LIVE;
    *top = instruction;
    return top + is_new;
}

/* SPIR-V forbids a negative constant as an index. Propagation can make one in code that never runs, and as late as
 * when a phi is replaced. An index that is as far out of range stands in for it. */
static void mend_indices(Module *module, Instruction *chain)
{
    for (uint32_t i = chain->opcode == SpvOpAccessChain ? 1 : 2; i < chain->count; i++) {
        const Constant *index = constant_of(module, resolve(module, chain->operands[i]));
        if (index && sign_extend(index->type->scalar, index->bits[0]) < 0 &&
            scalar_category(index->type->scalar) == CATEGORY_SIGNED)
            chain->operands[i] = scalar_constant_id(module, SCALAR_INT, INT32_MAX);
    }
}

/* Marks the root and all that it uses. */
static void mark(const Marker *marker, Instruction *root)
{
    Module *module = marker->module;
    for (Instruction **top = push_unmarked(marker->pending, root); top > marker->pending;) {
        Instruction *instruction = *--top;
        if (instruction->opcode == SpvOpAccessChain || instruction->opcode == SpvOpUntypedAccessChainKHR)
            mend_indices(module, instruction);
        if (instruction->type)
            top = push_unmarked(top, definition(module, instruction->type));
        LiteralMask literals = instruction->literals;
        for (uint32_t i = 0, count = count_to_last_id(literals, instruction->count); i < count; i++)
            if (!is_literal_operand(literals, i)) {
                instruction->operands[i] = resolve(module, instruction->operands[i]);
                top = push_unmarked(top, definition(module, instruction->operands[i]));
            }
    }
}

static void mark_acting(const Marker *marker, const Instructions *list)
{
    FOR_EACH(instruction, list)
        if ((*instruction)->effect <= EFFECT_CONVENES)
            mark(marker, *instruction);
}

/* Names, decorations and forward pointers follow their target, and may bring in constants of their own. */
static void mark_attached(const Marker *marker, const Instructions *list)
{
    FOR_EACH(instruction, list)
        if (!((*instruction)->flags & FLAG_LIVE) && !(*instruction)->id &&
            definition(marker->module, (*instruction)->operands[0])->flags & FLAG_LIVE)
            mark(marker, *instruction);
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
    enum { SPARE_ROOM = 4 }; /* for a root without a result, the push that is taken back, and mend_indices */
    Marker marker = {module,
                     arena_reserve(module->arena, (module->definitions.count + SPARE_ROOM) * sizeof(Instruction *))};
    FOR_EACH(code, &module->functions) {
        mark_acting(&marker, &(*code)->prologue);
        mark_acting(&marker, &(*code)->body);
    }
    mark_acting(&marker, &module->modes);
    mark_acting(&marker, &module->sources);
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
