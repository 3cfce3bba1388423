/* GL_ARB_bindless_texture makes values of samplers and images. Each gets a twin type that is not opaque, and that
 * counts as a 64-bit integer. Built-in functions are given the original. */
#ifndef SEMA_RESOURCES_BINDLESS_H
#define SEMA_RESOURCES_BINDLESS_H

#include "sema/analyzer/nodes.h"

const Type *bindless_type(Sema *sema, const Type *handle);

static inline bool is_bindless(const Type *type)
{
    return type->kind == TYPE_IMAGE && type->element;
}

void unwrap_handles(Arguments arguments);

/* Between a handle and a uvec2; NULL if it is no such conversion. */
Expression *convert_handle(Sema *sema, Expression *value, const Type *to, Range range);

#endif
