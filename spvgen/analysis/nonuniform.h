/* GL_EXT_nonuniform_qualifier lets the invocations of a draw or dispatch use different descriptors of one array.
 *
 * The rule: a value is nonuniform if the shader says so, or if an operator makes it from one that is; an index and a
 * condition are operands too. Where a nonuniform value selects a descriptor, the pointer and the handle that come from
 * it are decorated NonUniform, and the module declares the capability for that kind of descriptor.
 *
 * Shaders often keep such a value in a plain variable or pass it through `min`, where by the extension it would stop
 * being nonuniform. The decoration follows it there too, from each store to the loads that the store can reach:
 *
 *     int i = nonuniformEXT(material);
 *     texture(textures[min(i, 7)], uv)        the index, the access chain and the loaded handle are NonUniform
 */
#ifndef SPVGEN_ANALYSIS_NONUNIFORM_H
#define SPVGEN_ANALYSIS_NONUNIFORM_H

#include "spvgen/analysis/flow.h"

/* Whether the expression is nonuniform by the extension's own rule, which does not follow plain variables
 * or built-in functions. */
bool is_nonuniform_expression(const Expression *expression);
/* Lowering sets FLAG_NONUNIFORM on the values that the shader marks, and lists the access chains that index arrays of
 * descriptors. Once the code is final, this propagates the flag and asks for the capabilities. `through_variables` has
 * the edges from stored values to loads. */
void mark_nonuniform(Module *module, FlowEdges through_variables);

#endif
