#include "spvgen/analysis/flow.h"

typedef struct FlowEdge {
    const struct FlowEdge *next;
    Id to;
} FlowEdge;

Flow new_flow(Module *module)
{
    uint32_t count = module->definitions.count;
    return (Flow){module, NEW_ARRAY(module->arena, const FlowEdge *, count), NEW_ARRAY(module->arena, bool, count)};
}

void add_flow(Flow *flow, Id from, Id to)
{
    const FlowEdge **first = &flow->edges[resolve(flow->module, from)];
    *first = arena_copy(flow->module->arena, &(FlowEdge){*first, to}, sizeof(FlowEdge));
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
    for (const FlowEdge *edge = flow->edges[id]; edge; edge = edge->next)
        reach(flow, edge->to);
    return definition(flow->module, id);
}
