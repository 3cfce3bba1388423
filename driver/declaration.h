/* Describes the types and qualifiers of a query's entries. */
#ifndef DRIVER_DECLARATION_H
#define DRIVER_DECLARATION_H

#include "driver/glslcc.h"
#include "sema/program/memory_layout.h"
#include "sema/program/program.h"

typedef struct {
    Context *context;
    Map members; /* of each struct that has been described */
} DeclarationCache;

/* A variable, or a part of one. */
typedef struct {
    const Variable *variable;
    const Member *member; /* the innermost that leads to the part, or NULL */
    const Type *type;
    LayoutRule rule; /* zeroed outside a block */
    int64_t binding; /* -1 for none */
} Declared;

const glslcc_declaration *describe_declaration(DeclarationCache *cache, Declared declared);

#endif
