/* Where variables live: in memory, in one SSA slot, or, for an array or struct, split over a run of slots with one for
 * each scalar, vector or matrix in it, so that a phi carries only the parts that change. */
#ifndef SPVGEN_LOWER_VARIABLE_H
#define SPVGEN_LOWER_VARIABLE_H

#include "spvgen/lower/emitter.h"

/* Of a split variable. */
uint32_t slots_before(const Type *type, uint32_t part);
uint32_t slot_count(const Type *type);
Id read_split(Emitter *emitter, const Type *type, SlotIndex first);
void write_split(Emitter *emitter, const Type *type, SlotIndex first, Id value);
/* Memory for a local or for an argument. */
Id new_temporary(Emitter *emitter, const Variable *variable);
void declare_local(Emitter *emitter, const Variable *variable);
/* Declares it too. The value may be 0. */
void initialize_local(Emitter *emitter, const Variable *variable, Id value);
/* Called at the start of main. */
void promote_globals(Emitter *emitter);
/* HOME_NONE for a global that is not promoted, and for a local that is not declared yet. */
Home find_home(const Emitter *emitter, const Variable *variable);
/* For each promoted variable that the loop may write. */
LoopPhis make_loop_phis(Emitter *emitter, const Statement *loop, Id entered_from);
Frame new_frame(Emitter *emitter, const Function *function);

#endif
