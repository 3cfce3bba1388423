/* What the analyses of -Wall share. */
#ifndef SEMA_WARNINGS_LINTER_H
#define SEMA_WARNINGS_LINTER_H

#include "sema/analyzer/unit.h"
#include "sema/program/walk.h"

typedef struct {
    Unit *unit;
    Context *context;
    Arena *arena;
    FunctionList functions; /* those with a body, each after all that it calls */
} Linter;

/* How a call treats one of its arguments. */
enum { ARGUMENT_IS_READ = 1, ARGUMENT_IS_WRITTEN = 2 };
unsigned argument_use(const Expression *call, uint32_t position);

/* Whether the operand is the target of an assignment, or an argument that a call writes. */
bool writes_operand(const Expression *expression, uint32_t position);

/* Whether the invocation is over after the statement, as after 'discard' or 'terminateRayEXT'. */
bool ends_invocation(const Statement *statement);

/* The exit of a jump, or else `exit`. */
Exit statement_exit(const Statement *statement, Exit exit);

static inline bool is_construct(const Statement *statement)
{
    return statement->kind == STATEMENT_IF || statement->kind == STATEMENT_LOOP || statement->kind == STATEMENT_SWITCH;
}

/* Whether its first operand decides which of the others are evaluated: '&&', '||' and '?:'. */
static inline bool short_circuits(const Expression *expression)
{
    return expression->kind == EXPRESSION_LOGICAL || expression->kind == EXPRESSION_CONDITIONAL;
}

static inline const char *variable_name(const Variable *variable)
{
    return variable->name ? variable->name->text : without_arrays(variable->type)->structure->name->text;
}

void warn_of_unreachable(const Linter *linter);
void warn_of_uninitialized(const Linter *linter);
void warn_of_unused(const Linter *linter);
void warn_of_unused_values(const Linter *linter);
void warn_of_nonuniformity(const Linter *linter);

#endif
