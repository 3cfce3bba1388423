/* Finds the variables of a finished module that can leave memory: those that are only loaded and stored, through
 * constant indices, by one function. An array or struct is split into cells, one for each scalar, vector or matrix:
 *
 *     struct { vec3 normal; float weights[2]; } s;        s.normal is cell 0, and s.weights[1] is cell 2
 */
#ifndef SPVGEN_ANALYSIS_PROMOTABLE_H
#define SPVGEN_ANALYSIS_PROMOTABLE_H

#include "spvgen/ir/module.h"

/* Drivers have miscompiled these types as SSA values, which is why builds such as ggml's turn glslc's optimizer off
 * for them. Their variables are left as the shader wrote them. */
static inline bool must_stay_in_memory(const Type *type)
{
    return type->contains & (CONTAINS_GENERIC | CONTAINS_CONTAINER | CONTAINS_INERT_FLOAT);
}

static inline bool can_be_ssa_value(const Type *type)
{
    return !(type->contains & (CONTAINS_OPAQUE | CONTAINS_SPECIALIZED_SIZE)) && !must_stay_in_memory(type);
}

static inline Id pointee_of(const Module *module, Id pointer)
{
    return definition(module, type_of(module, pointer))->operands[1];
}

/* Whether the access chain starts at a variable and has only constant indices. */
bool has_constant_path(const Module *module, const Instruction *chain);

/* These take the id of a SPIR-V type. A type is split if it is an array or struct. cells_before is the index of the
 * first cell of an element or member. */
bool is_split(const Module *module, Id type);
uint32_t cell_count(const Module *module, Id type);
uint32_t cells_before(const Module *module, Id type, uint32_t part);

/* Returns a list of variables for each of the module's functions, or NULL if no function has any. A Private variable is
 * listed for the entry point, if no other function uses it. With `includes_parameters`, a pointer parameter counts as a
 * variable of its function. */
Instructions *find_promotable(Module *module, bool includes_parameters);

#endif
