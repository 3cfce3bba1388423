/* Loads and stores, and how the memory model shapes them. GLSL450 says what is coherent or volatile with decorations;
 * the Vulkan memory model says it with operands of each access. */
#ifndef SPVGEN_LOWER_MEMORY_ACCESS_H
#define SPVGEN_LOWER_MEMORY_ACCESS_H

#include "spvgen/lower/place.h"

typedef enum { ACCESS_READ, ACCESS_WRITE } Access;

/* The operands that the Vulkan memory model needs on one access. All zero under GLSL450. */
typedef struct {
    Id scope; /* within which a write is made available or a read visible; 0 if it is not coherent */
    bool is_nonprivate, is_volatile;
} Coherence;

enum { MOST_MEMORY_OPERANDS = 3 };

static inline bool uses_vulkan_model(const Module *module)
{
    return module->memory_model == SpvMemoryModelVulkan;
}

/* The qualifiers to write as decorations, given those that a variable or member has. */
QualifierSet decorated_qualifiers(const Module *module, QualifierSet words, Qualifier storage);

Id memory_scope_id(Module *module, SpvScope scope);
Coherence coherence_of(Module *module, QualifierSet qualifiers);

/* Writes the Memory Operands for an access to the place, and returns how many words they take, which may be 0. */
uint32_t memory_operands(Emitter *emitter, const Place *place, Access access, uint32_t *operands);

Id emit_load(Emitter *emitter, const Place *place, Id pointer, Id type);
void emit_store(Emitter *emitter, const Place *place, Id pointer, Id value);

#endif
