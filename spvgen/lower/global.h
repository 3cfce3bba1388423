/* Global variables and specialization constants. */
#ifndef SPVGEN_LOWER_GLOBAL_H
#define SPVGEN_LOWER_GLOBAL_H

#include "spvgen/lower/emitter.h"

/* Whether a global's initializer is an operand of its OpVariable. Some drivers ignore that on a Private variable, so
 * 'main' stores the value, as with glslang. A library has no 'main'. */
static inline bool has_static_initializer(const Emitter *emitter, const Variable *variable)
{
    return variable->initializer &&
           (variable->storage_class != SpvStorageClassPrivate ||
            (variable->initializer->kind == EXPRESSION_ZERO && !emitter->context->options.zero_init) ||
            is_library(emitter->program));
}

/* A debugger can show a constant only if the module has its value. */
static inline bool is_described_constant(const Emitter *emitter, const Variable *variable)
{
    return emitter->context->options.debug_info == DEBUG_INFO_FULL && variable->constness && !variable->builtin &&
           !(variable->type->contains & emitter->module->storage_only);
}

SpvStorageClass actual_storage_class(const Emitter *emitter, const Variable *variable);
/* Requests, on behalf of `user`, the capabilities for the type's 8-bit and 16-bit scalars in this storage class. */
void need_storage_capabilities(Emitter *emitter, Id user, const Type *type, SpvStorageClass storage_class);
/* The id of a global variable, or the value of a global specialization constant. */
Id global_id(Emitter *emitter, const Variable *variable);

#endif
