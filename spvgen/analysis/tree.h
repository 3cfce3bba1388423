/* Small questions about sema's tree. Two of its shapes are longer than its limit on nesting: whoever walks it follows
 * those in a loop. */
#ifndef SPVGEN_ANALYSIS_TREE_H
#define SPVGEN_ANALYSIS_TREE_H

#include "sema/program/program.h"

/* A chain such as a + b + c leans left as far as it is long. */
static inline bool is_chain_link(const Expression *expression)
{
    return expression->constness != CONSTNESS_CONSTANT &&
           (expression->kind == EXPRESSION_BINARY || expression->kind == EXPRESSION_LOGICAL ||
            expression->kind == EXPRESSION_SEQUENCE);
}

/* Whether the `otherwise` of an 'if' is only another 'if'. */
static inline bool is_else_if(const Statement *otherwise)
{
    return otherwise && otherwise->kind == STATEMENT_IF && !otherwise->next;
}

/* Its condition is false and nothing jumps in it, as in a macro's do { ... } while (false). */
bool is_loop_in_name_only(const Statement *loop);
/* Whether it names the variable, or calls a function that could. */
bool may_use(const Expression *expression, const Variable *variable);

#endif
