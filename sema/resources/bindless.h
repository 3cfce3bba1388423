/* GL_ARB_bindless_texture lets samplers and images be used as ordinary values. Each such type gets a bindless variant
 * that is not opaque and counts as a 64-bit integer. Its `element` is the original type, which unwrap_handles restores
 * for the arguments of built-in functions. */
#ifndef SEMA_RESOURCES_BINDLESS_H
#define SEMA_RESOURCES_BINDLESS_H

#include "sema/analyzer/nodes.h"

const Type *bindless_type(Sema *sema, const Type *handle);

static inline bool is_bindless(const Type *type)
{
    return type->kind == TYPE_IMAGE && type->element;
}

void unwrap_handles(Arguments arguments);

/* Converts between a handle and a uvec2. Returns NULL for any other pair of types. */
Expression *convert_handle(Sema *sema, Expression *value, const Type *to, Range range);

#endif
