/* The two shapes of sema's tree that are longer than its limit on nesting. Whoever walks it follows them in a loop. */
#ifndef SPVGEN_TREE_H
#define SPVGEN_TREE_H

#include "sema/program.h"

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

#endif
