/* Loads and stores, and how the memory model shapes them. */
#ifndef SPVGEN_LOWER_MEMORY_ACCESS_H
#define SPVGEN_LOWER_MEMORY_ACCESS_H

#include "spvgen/lower/emitter.h"

/* Called before anything is lowered. */
void choose_memory_model(Emitter *emitter);

/* The qualifiers to write as decorations, given those that a variable or member has. */
QualifierSet decorated_qualifiers(const Module *module, QualifierSet words);

Id emit_load(Emitter *emitter, const Place *place, Id pointer, Id type);
void emit_store(Emitter *emitter, const Place *place, Id pointer, Id value);

#endif
