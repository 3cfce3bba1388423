/* GL_EXT_nonuniform_qualifier lets the invocations of a draw or dispatch pick different descriptors of one array.
 *
 * The rule: a value is nonuniform if the shader says so, or if an operator makes it from one that is; an index and a
 * condition are operands too. Where a nonuniform value picks a descriptor, the pointer and the handle that come from
 * it are decorated NonUniform, and the module declares the capability for that kind of descriptor.
 *
 * Shaders often park such a value in a plain variable or pass it through 'min', where the extension would let it become
 * uniform again. The mark follows it there too, from each store to the loads that the store can reach. */
#ifndef SPVGEN_ANALYSIS_NONUNIFORM_H
#define SPVGEN_ANALYSIS_NONUNIFORM_H

#include "spvgen/analysis/flow.h"

/* By the extension's own rule. */
bool is_nonuniform_expression(const Expression *expression);
/* Lowering gives FLAG_NONUNIFORM to what the shader asserts, and lists the module's `descriptor_picks`. This does the
 * rest, once the code is final. `through_variables` leads from stored values to loads. */
void mark_nonuniform(Module *module, FlowEdges through_variables);

#endif
