/* Mark and sweep. The roots are the functions, the execution modes, and the globals that lowering left as acting. */
#include "spvgen/ir/module.h"

typedef struct {
    Module *module;
    Instructions pending;
} Marker;

static void mark(Marker *marker, Instruction *instruction)
{
    if (instruction->flags & FLAG_LIVE)
        return;
    instruction->flags |= FLAG_LIVE;
    PUSH(marker->module->arena, &marker->pending, instruction);
}

static void mark_acting(Marker *marker, const Instructions *list)
{
    FOR_EACH(instruction, list)
        if ((*instruction)->effect <= EFFECT_CONVENES)
            mark(marker, *instruction);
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

static void mark_pending(Marker *marker)
{
    Module *module = marker->module;
    while (marker->pending.count) {
        Instruction *instruction = marker->pending.items[--marker->pending.count];
        if (instruction->opcode == SpvOpAccessChain || instruction->opcode == SpvOpUntypedAccessChainKHR)
            mend_indices(module, instruction);
        if (instruction->type)
            mark(marker, definition(module, instruction->type));
        for (uint32_t i = 0; i < instruction->count; i++)
            if (!is_literal_operand(instruction->literals, i)) {
                instruction->operands[i] = resolve(module, instruction->operands[i]);
                mark(marker, definition(module, instruction->operands[i]));
            }
    }
}

/* Names, decorations and forward pointers follow their target, and may bring in constants of their own. */
static void mark_attached(Marker *marker, const Instructions *list)
{
    FOR_EACH(instruction, list)
        if (!(*instruction)->id && definition(marker->module, (*instruction)->operands[0])->flags & FLAG_LIVE)
            mark(marker, *instruction);
    mark_pending(marker);
}

static void drop_dead(Instructions *list)
{
    uint32_t kept = 0;
    FOR_EACH(instruction, list)
        if ((*instruction)->flags & FLAG_LIVE)
            list->items[kept++] = *instruction;
    list->count = kept;
}

void mark_module(Module *module)
{
    Marker marker = {module, {0}};
    RESERVE(module->arena, &marker.pending, 128);
    FOR_EACH(code, &module->functions) {
        mark_acting(&marker, &(*code)->prologue);
        mark_acting(&marker, &(*code)->body);
    }
    mark_acting(&marker, &module->modes);
    mark_acting(&marker, &module->sources);
    FOR_EACH(global, &module->globals)
        if ((*global)->id && (*global)->effect == EFFECT_ACTS)
            mark(&marker, *global);
    mark_pending(&marker);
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
