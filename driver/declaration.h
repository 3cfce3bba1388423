/* Describes the types and qualifiers of a query's entries. */
#ifndef DRIVER_DECLARATION_H
#define DRIVER_DECLARATION_H

#include "driver/glslcc.h"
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
    bool is_row_major;
    int64_t binding; /* -1 for none */
} Declared;

const glslcc_declaration *describe_declaration(DeclarationCache *cache, Declared declared);

#endif
