/* Where variables live. Without -O that is always memory. With -O, a scalar, vector or matrix is a slot: it has no
 * memory, and ir/ssa.h tracks its current value. So is any variable that is never assigned after its declaration.
 * An array or struct that is assigned starts in memory, and optimize/promotion.c promotes it if all its indices
 * turn out constant. */
#ifndef SPVGEN_LOWER_VARIABLE_H
#define SPVGEN_LOWER_VARIABLE_H

#include "spvgen/lower/emitter.h"

/* Memory for a local, an argument or an intermediate value. `qualifiers` may be NULL. */
Id new_temporary(Emitter *emitter, const Type *type, const Qualifiers *qualifiers);
/* The reasons why the variable needs an address, as ADDRESS_ bits from analysis/usage.h; 0 without -O. */
uint8_t addresses_of(const Emitter *emitter, const Variable *variable);
/* Whether the current function can afford phis of this type. */
bool can_assign_slot(const Emitter *emitter, const Type *type);
void declare_local(Emitter *emitter, const Variable *variable);
/* Declares the variable and stores its initial value, which is 0 if it has none. */
void initialize_local(Emitter *emitter, const Variable *variable, Id value);
/* The parameter is the argument itself: a value, or the memory that it points to. */
void bind_parameter(Emitter *emitter, const Variable *parameter, Id argument, bool is_value);
/* Whether this is a private global with a constant initializer that is never assigned. -O treats it as 'const'. */
bool is_unchanging_global(const Emitter *emitter, const Variable *variable);
/* Adds a phi to the loop's header for each slot that is declared outside the loop and may be written in it. */
LoopPhis make_loop_phis(Emitter *emitter, const Statement *loop, Id entered_from);
Frame new_frame(Emitter *emitter, const Function *function);

#endif
