/* The built-in constants that are limits, such as gl_MaxDrawBuffers, as the options may have changed them. */
#ifndef SEMA_ANALYZER_LIMIT_H
#define SEMA_ANALYZER_LIMIT_H

#include "sema/program/type.h"

/* Of the word's rows, the one that is nearest to being available; NULL if it has none. */
const VariableRow *nearest_variable_row(const Context *context, const Word *word, Range range);

/* The options set a vector's components one by one: gl_MaxComputeWorkGroupSizeX, gl_MaxMeshWorkGroupSizeX_NV. */
static inline const char *limit_name(Arena *arena, const VariableRow *row, uint32_t component)
{
    const char *name = definition_text + row->name, *vendor = strstr(name, "NV");
    if (builtin_types[row->type].rows == 1)
        return name;
    return vendor ? arena_format(arena, "%.*s%c_%s", (int)(vendor - name), name, "XYZ"[component], vendor)
                  : arena_format(arena, "%s%c", name, "XYZ"[component]);
}

int32_t builtin_constant_value(const Context *context, const VariableRow *row, uint32_t component);
/* The value of a built-in constant such as "gl_MaxDrawBuffers", as the options may have changed it. */
int32_t resource_limit(const Context *context, const char *name, uint32_t component);
/* As resource_limit, but at least 1, for a limit that is the length of an array. */
uint32_t positive_limit(const Context *context, const char *name);

#endif
