/* What the analyses of -Wall share. */
#ifndef SEMA_WARNINGS_LINTER_H
#define SEMA_WARNINGS_LINTER_H

#include "sema/analyzer/unit.h"
#include "sema/program/walk.h"

typedef struct {
    NameTable names;
    uint32_t count; /* names with a higher id were added by looking them up */
    bool are_read;
} SkippedWords;

typedef struct {
    Unit *unit;
    Context *context;
    Arena *arena;
    FunctionList functions; /* those with a body, each after all that it calls */
    bool feeds_geometry;    /* a tessellation or geometry stage is linked after this one */
    SkippedWords *skipped_words;
    Map initializers; /* of the locals that are never assigned */
} Linter;

/* The initializer of a variable that nothing assigns, or NULL. The variables in it may have changed since. */
const Expression *only_value(const Linter *linter, const Variable *variable);

/* Whether the name is in text that a conditional skipped. */
bool is_in_skipped_text(const Linter *linter, const Name *name);

enum { WIDEST_SUBGROUP = 64 }; /* that shaders count on */

/* How a call treats one of its arguments. */
enum { ARGUMENT_IS_READ = 1, ARGUMENT_IS_WRITTEN = 2 };
unsigned argument_use(const Expression *call, uint32_t position);

/* Whether the operand is the target of an assignment, or an argument that a call writes. */
bool writes_operand(const Expression *expression, uint32_t position);

/* Whether the invocation is over after the statement, as after 'discard' or 'terminateRayEXT'. */
bool ends_invocation(const Statement *statement);

/* The exit of a jump, or else `exit`. */
Exit statement_exit(const Statement *statement, Exit exit);

/* The SPIR-V operation that a call of a built-in consists of, or SpvOpNop if it is something more involved. */
Operation builtin_operation(const Expression *call);

/* 'atomicOr(x, 0)' is how a shader without the Vulkan memory model writes an atomic load. */
bool only_loads(const Expression *call);

/* The first scope of a barrier of any kind: whom it waits for, or for a memory barrier who sees the writes.
 * SpvScopeMax if that is not a constant. */
SpvScope barrier_scope(const Expression *call);

static inline bool is_construct(const Statement *statement)
{
    return statement->kind == STATEMENT_IF || statement->kind == STATEMENT_LOOP || statement->kind == STATEMENT_SWITCH;
}

/* Whether its first operand decides which of the others are evaluated: '&&', '||' and '?:'. */
static inline bool short_circuits(const Expression *expression)
{
    return expression->kind == EXPRESSION_LOGICAL || expression->kind == EXPRESSION_CONDITIONAL;
}

/* The variable that an assignment, or an increment, changes as a whole; else NULL. */
static inline const Variable *assigned_variable(const Expression *expression)
{
    bool assigns = expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_POST_ASSIGN;
    return assigns && expression->operands[0]->kind == EXPRESSION_VARIABLE ? expression->operands[0]->variable : NULL;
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
void warn_of_races(const Linter *linter);
void warn_of_loops(const Linter *linter);
void warn_of_operands(const Linter *linter);
void warn_of_outputs(const Linter *linter);
void warn_of_partial_depth(const Linter *linter);

#endif
