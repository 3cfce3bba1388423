/* What the warnings share. */
#ifndef SEMA_WARNINGS_SURVEY_H
#define SEMA_WARNINGS_SURVEY_H

#include "sema/analyzer/unit.h"

typedef struct {
    Unit *unit;
    Context *context;
    Arena *arena;
    VECTOR(const Function *) functions; /* those with a body, each after all that it calls */
} Survey;

/* How a call treats one of its arguments. */
enum { ARGUMENT_IS_READ = 1, ARGUMENT_IS_WRITTEN = 2 };
unsigned argument_use(const Expression *call, uint32_t position);

/* Whether the invocation is over after the statement or call. */
bool ends_invocation(const Statement *statement);

/* Whether a condition is known to have this value. A loop that has none has a true one. */
static inline bool is_always(const Expression *condition, bool value)
{
    return condition ? condition->constness == CONSTNESS_CONSTANT && (condition->constant->bits[0] != 0) == value
                     : value;
}

/* The 'if' that makes up the whole 'else' of this one, or NULL. Such chains are followed in loops, for they can be very
 * long. */
static inline const Statement *next_if(const Statement *statement)
{
    const Statement *otherwise = statement->otherwise;
    return otherwise && otherwise->kind == STATEMENT_IF && !otherwise->next ? otherwise : NULL;
}

/* Whether it computes from its first operand, which may be the next link of a chain that is just as long. */
static inline bool continues_chain(const Expression *expression)
{
    ExpressionKind kind = expression->kind;
    return !expression->constness &&
           (kind == EXPRESSION_BINARY || kind == EXPRESSION_LOGICAL || kind == EXPRESSION_SEQUENCE ||
            kind == EXPRESSION_CONVERT || kind == EXPRESSION_UNARY);
}

static inline const char *variable_name(const Variable *variable)
{
    return variable->name ? variable->name->text : without_arrays(variable->type)->structure->name->text;
}

void warn_of_flow(const Survey *survey);
void warn_of_uninitialized(const Survey *survey);
void warn_of_unused(const Survey *survey);
void warn_of_unused_values(const Survey *survey);
void warn_of_nonuniformity(const Survey *survey);

#endif
