/* Where variables live. Without -O that is always memory. With it, a scalar, vector or matrix is an SSA slot, and so is
 * anything that is never assigned after its declaration. An array or struct that is assigned starts in memory, which
 * optimize/promotion.c takes it out of if its indices all turn out constant. */
#ifndef SPVGEN_LOWER_VARIABLE_H
#define SPVGEN_LOWER_VARIABLE_H

#include "spvgen/lower/emitter.h"

/* Memory for a local, an argument or an intermediate value. `qualifiers` may be NULL. */
Id new_temporary(Emitter *emitter, const Type *type, const Qualifiers *qualifiers);
/* The reasons why it needs an address, from analysis/usage.h; 0 without -O. */
uint8_t addresses_of(const Emitter *emitter, const Variable *variable);
/* Whether the current function can afford phis of this type. */
bool can_assign_slot(const Emitter *emitter, const Type *type);
void declare_local(Emitter *emitter, const Variable *variable);
/* Declares it too. The value may be 0. */
void initialize_local(Emitter *emitter, const Variable *variable, Id value);
/* The parameter is the argument itself: a value, or the memory that it points to. */
void bind_parameter(Emitter *emitter, const Variable *parameter, Id argument, bool is_value);
/* Whether it is a private global that only lacks its 'const', which -O treats as if it had one. */
bool is_unchanging_global(const Emitter *emitter, const Variable *variable);
/* For each slot that the loop may write. */
LoopPhis make_loop_phis(Emitter *emitter, const Statement *loop, Id entered_from);
Frame new_frame(Emitter *emitter, const Function *function);

#endif
