/* Which variables may leave memory and become SSA values. */
#ifndef SPVGEN_ANALYSIS_PROMOTION_H
#define SPVGEN_ANALYSIS_PROMOTION_H

#include "spvgen/analysis/usage.h"

/* Inserting into a larger value copies too much; such a variable stays in memory. */
enum { MOST_PROMOTED_SCALARS = 64 };

/* Drivers have miscompiled these as SSA values, which is why builds such as ggml's turn glslc's optimizer off for them.
 * Their variables are left as the shader wrote them. */
static inline bool is_fragile(const Type *type)
{
    return type->contains & (CONTAINS_GENERIC | CONTAINS_LONG_VECTOR | CONTAINS_INERT_FLOAT);
}

/* Until it is optimized, a shader statically uses whatever its initializers name, as it does with glslc. */
static inline bool only_shows_use(const Context *context, const Variable *variable)
{
    return variable->initializer && !variable->is_used && !context->options.optimization;
}

/* Whether a local or private variable can be an SSA value. One that needs an address cannot. */
static inline bool is_promotable(const Context *context, const Variable *variable, bool is_addressed)
{
    const Type *type = variable->type;
    return !context->options.keep_variables && !is_addressed && !variable->qualifiers.spirv &&
           !(type->contains & (CONTAINS_OPAQUE | CONTAINS_SPECIALIZED_SIZE)) && !is_fragile(type) &&
           !only_shows_use(context, variable) &&
           (type->scalar_count <= MOST_PROMOTED_SCALARS || !variable->is_assigned);
}

/* A function may need as many phi operands as it has variables times jumps, and one phi two words for each jump. Past
 * either of these limits, the variables that it assigns stay in memory. */
enum { MOST_PHI_OPERANDS = 1 << 20, MOST_EDGES = 32000 };

static inline bool is_crowded(const Function *function, const FunctionUsage *usage)
{
    uint64_t variables = function->locals.count < usage->writes.count ? function->locals.count : usage->writes.count;
    return usage->edges > MOST_EDGES || variables * usage->edges > MOST_PHI_OPERANDS;
}

#endif
