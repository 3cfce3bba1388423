/* Small questions about an input or output. */
#ifndef SEMA_INTERFACE_STAGE_VARIABLE_H
#define SEMA_INTERFACE_STAGE_VARIABLE_H

#include "sema/program/memory_layout.h"

enum { WIDE_SCALARS = 1u << SCALAR_DOUBLE | 1u << SCALAR_INT64 | 1u << SCALAR_UINT64 };

static inline bool is_output(const Variable *variable)
{
    return variable->qualifiers.storage == QUALIFIER_out && !variable->is_parameter;
}

static inline bool is_builtin_variable(const Variable *variable, SpvBuiltIn builtin)
{
    return variable->builtin && variable->builtin->kind == BUILTIN_VARIABLE && variable->builtin->builtin == builtin;
}

/* gl_FragColor or gl_FragData. */
static inline bool is_legacy_output(const Context *context, const VariableRow *row)
{
    return row && row->builtin == SpvBuiltInMax && row->storage == QUALIFIER_out && context->stage == STAGE_FRAGMENT;
}

static inline const char *stage_variable_name(const Variable *variable)
{
    return (variable->name ? variable->name : block_of(variable->type)->name)->text;
}

#endif
