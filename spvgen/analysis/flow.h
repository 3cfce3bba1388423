/* Follows values through a module. The caller says which id leads to which, names where to start, and is then handed
 * each instruction that can be reached, once. */
#ifndef SPVGEN_ANALYSIS_FLOW_H
#define SPVGEN_ANALYSIS_FLOW_H

#include "spvgen/ir/module.h"

typedef struct {
    Id from, to;
} FlowEdge;
typedef VECTOR(FlowEdge) FlowEdges;

typedef struct {
    Module *module;
    const struct Successor **successors; /* by id */
    bool *is_reached;                    /* by id */
    Words pending;
} Flow;

Flow new_flow(Module *module);
void add_flow(Flow *flow, Id from, Id to);
void reach(Flow *flow, Id id);
/* NULL once there is no more. */
Instruction *next_reached(Flow *flow);

/* The parameter that receives an operand of OpFunctionCall. */
static inline Id parameter_of(const Module *module, const Instruction *call, uint32_t operand)
{
    return definition(module, call->operands[0])->code->prologue.items[operand]->id;
}

#endif
