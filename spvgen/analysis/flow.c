#include "spvgen/analysis/flow.h"

typedef struct Successor {
    const struct Successor *next;
    Id id;
} Successor;

Flow new_flow(Module *module)
{
    uint32_t count = module->definitions.count;
    return (Flow){module, NEW_ARRAY(module->arena, const Successor *, count), NEW_ARRAY(module->arena, bool, count)};
}

void add_flow(Flow *flow, Id from, Id to)
{
    const Successor **first = &flow->successors[resolve(flow->module, from)];
    *first = arena_copy(flow->module->arena, &(Successor){*first, to}, sizeof(Successor));
}

void reach(Flow *flow, Id id)
{
    id = resolve(flow->module, id);
    if (!flow->is_reached[id])
        PUSH(flow->module->arena, &flow->pending, id);
    flow->is_reached[id] = true;
}

Instruction *next_reached(Flow *flow)
{
    if (!flow->pending.count)
        return NULL;
    Id id = flow->pending.items[--flow->pending.count];
    for (const Successor *successor = flow->successors[id]; successor; successor = successor->next)
        reach(flow, successor->id);
    return definition(flow->module, id);
}
