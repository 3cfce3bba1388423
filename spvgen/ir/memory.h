/* What the builder knows of the contents of memory. A load can then reuse the value of an earlier load or store, and a
 * store to a private variable can cancel an earlier store that nothing has read:
 *
 *     a[i] = x;        cancelled by the third line
 *     y = a[i];        no load: y is x
 *     a[i] = z;
 *
 * Code is emitted in structured order, so whatever can run between two instructions was emitted between them, unless a
 * loop begins there. A clock that ticks at each access is therefore all the analysis needed. A local, private or output
 * variable aliases nothing else; any two pointers into other memory may alias. */
#ifndef SPVGEN_IR_MEMORY_H
#define SPVGEN_IR_MEMORY_H

#include "spvgen/ir/builder.h"

/* The builder reports each instruction that is not pure. */
void note_effect(Builder *builder, const Instruction *instruction);

/* Drops all knowledge, because anything may have been read or written. */
void forget_memory(Builder *builder);

/* The value that a load from the pointer would give, or 0. */
Id recall_memory(Builder *builder, Id pointer);

/* Called just after a load or store that is neither volatile nor coherent. */
void remember_load(Builder *builder, Id pointer, Id value);
void remember_store(Builder *builder, Id pointer, Id value);

#endif
