/* Visits the expressions that will be in the module, for the steps of linking that must see or change every use. */
#ifndef SEMA_PROGRAM_WALK_H
#define SEMA_PROGRAM_WALK_H

#include "sema/program/program.h"

/* It may put another expression in the slot, and returns whether to go on into the operands of what is there. */
typedef bool Visitor(void *user, Expression **slot);

/* The initializers of globals, and then each function that is reached, in the order of the source. An expression comes
 * before its operands. Constants are passed over. */
void visit_program(Arena *arena, const Program *program, Visitor *visit, void *user);

/* Likewise for one expression, which may be NULL. */
void visit_expression(Arena *arena, Expression **slot, Visitor *visit, void *user);

/* Likewise for one function, whose statements are shown too. */
typedef void StatementVisitor(void *user, const Statement *statement);
void visit_function(Arena *arena, const Function *function, StatementVisitor *visit_statement, Visitor *visit,
                    void *user);

#endif
