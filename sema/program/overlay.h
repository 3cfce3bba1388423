/* An overlay is a global that has no memory of its own, like a C pointer cast. It gives a type to memory
 * that the application lays out and whose size the shader cannot know. So an overlay has no binding, may end in an
 * unsized array, and may mix handles with data. A storage qualifier or a layout with the trait 'overlay' makes one.
 * That row's sema hooks check the declaration, and its spvgen hooks lower the accesses. */
#ifndef SEMA_PROGRAM_OVERLAY_H
#define SEMA_PROGRAM_OVERLAY_H

#include "sema/program/program.h"

static inline bool is_overlay_storage(Qualifier storage)
{
    return qualifier_rows[storage].traits & TRAIT_overlay;
}

static inline const LayoutRow *find_overlay_layout(const LayoutSetting *list)
{
    while (list && !(list->row->traits & TRAIT_overlay))
        list = list->next;
    return list ? list->row : NULL;
}

static inline bool is_overlay(const Variable *variable)
{
    return is_overlay_storage(variable->qualifiers.storage) || find_overlay_layout(variable->qualifiers.layout);
}

#endif
