/* What the builder knows of the contents of memory, so that a load can be answered by an earlier load or store, and a
 * store to a private variable can cancel an earlier one that nothing saw.
 *
 * Code is emitted in structured order, so whatever can run between two instructions was emitted between them, unless a
 * loop begins there. A clock that ticks at each access is therefore all the analysis needed. A local, private or output
 * variable overlaps nothing else; all other memory may be one and the same. */
#ifndef SPVGEN_IR_MEMORY_H
#define SPVGEN_IR_MEMORY_H

#include "spvgen/ir/builder.h"

/* The builder reports each instruction that is not pure. */
void note_effect(Builder *builder, const Instruction *instruction);

/* Anything may have been read or written. */
void forget_memory(Builder *builder);

/* The value that a load from the pointer would give, or 0. */
Id recall_memory(Builder *builder, Id pointer);

/* Called just after a load or store that is neither volatile nor coherent. */
void remember_load(Builder *builder, Id pointer, Id value);
void remember_store(Builder *builder, Id pointer, Id value);

#endif
