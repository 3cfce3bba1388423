#include "sema/resources/bindless.h"

const Type *bindless_type(Sema *sema, const Type *handle)
{
    MapKey key = {handle->id, UINT64_MAX};
    Type *bindless = map_find(&sema->types->interned, key);
    if (bindless)
        return bindless;
    bindless = new_type(sema->types, TYPE_IMAGE);
    uint32_t id = bindless->id;
    *bindless = *handle;
    bindless->id = id;
    bindless->element = handle;
    bindless->contains = 1u << SCALAR_UINT64;
    map_store(sema->arena, &sema->types->interned, key, bindless);
    return bindless;
}

void unwrap_handles(Arguments arguments)
{
    for (uint32_t i = 0; i < arguments.count; i++)
        if (is_bindless(arguments.items[i]->type))
            arguments.items[i]->type = arguments.items[i]->type->element;
}

Expression *convert_handle(Sema *sema, Expression *value, const Type *to, Range range)
{
    const Type *pair = vector_type(SCALAR_UINT, 2);
    bool converts = is_bindless(to) ? value->type == pair || value->type == to : to == pair && is_bindless(value->type);
    return converts ? NEW_EXPRESSION(EXPRESSION_CONVERT, to, range, value) : NULL;
}
