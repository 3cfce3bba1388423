/* The one walker of the typed tree. A client fills in the hooks that it needs, and the walker calls them in order. For
 * 'if (a + b > 0) x = 1; else if (c) return;' that is:
 *
 *     enter_statement(if)
 *         the expression a + b > 0, after_condition(if), enter_arm, the statement x = 1, leave_arm
 *         the expression c, after_condition(else if), enter_arm, the statement return, leave_arm
 *         enter_arm, leave_arm                    for the missing 'else'
 *     leave_statement(if)
 *
 * Constant expressions are passed over, specialized ones too. Sema's limit on nesting bounds the depth of the tree,
 * except along chains of operators and of 'else if', so the walker follows those in loops. */
#ifndef SEMA_PROGRAM_WALK_H
#define SEMA_PROGRAM_WALK_H

#include "sema/program/program.h"

/* How control leaves a statement. One with several paths has the least of theirs. */
typedef enum { EXIT_FALLS_THROUGH, EXIT_BREAKS_OR_CONTINUES, EXIT_LEAVES_FUNCTION } Exit;

typedef enum {
    LOOP_CONDITION_FIRST, /* condition, body, step, in a 'do' loop too: the order of glslang's reflection */
    LOOP_AS_WRITTEN,
    LOOP_AS_EXECUTED,
} LoopOrder;

#define KIND_BIT(kind) (1u << (kind))

/* It may put another expression in the slot, and returns whether to go on into the operands of what is there. */
typedef bool Visitor(void *user, Expression **slot);

/* Any hook may be NULL, and may itself walk a part of the tree with the same walker. */
typedef struct {
    Arena *arena;
    void *user;
    LoopOrder loop_order;
    bool skips_dead_arms;                             /* of an 'if' whose condition is a constant */
    uint32_t ignored_expressions, ignored_statements; /* the kinds that are walked without their hooks */

    Visitor *enter_expression;
    /* Also for a node without operands. Returns whether to go on to the other operands. */
    bool (*after_first_operand)(void *user, const Expression *expression);
    void (*leave_expression)(void *user, const Expression *expression);

    void (*enter_statement)(void *user, const Statement *statement);
    /* After the condition of an 'if' or loop, even a missing one, and after the selector of a switch. */
    void (*after_condition)(void *user, const Statement *statement);
    /* An arm is a branch of an 'if', the body of a loop or a case of a switch. */
    void (*enter_arm)(void *user, const Statement *statement);
    void (*leave_arm)(void *user, const Statement *statement, const Statement *body, Exit exit);
    /* `exit` is how control leaves a block or 'if'. The hook returns how it leaves the statement, and unless that is
     * by falling through, the rest of the list is skipped. The walker treats a jump as falling through unless the
     * hook says otherwise. */
    Exit (*leave_statement)(void *user, const Statement *statement, Exit exit);

    VECTOR(Expression *) chain; /* those whose first operand is being walked */
} Walker;

/* Either may be given NULL. */
void walk_expression(Walker *walker, const Expression *expression);
Exit walk_statements(Walker *walker, const Statement *statements);

/* Calls `visit` on an expression and then on its operands, in preorder. */
void visit_expression(Arena *arena, Expression **slot, Visitor *visit, void *user);
/* Likewise for all that will be in the module: the initializers of globals, then each function that is reached. */
void visit_program(Arena *arena, const Program *program, Visitor *visit, void *user);

/* Whether some part of an expression matches. Parts are tried in no particular order, until one does. */
typedef enum { MATCH_FOUND, MATCH_NOT_HERE, MATCH_TRY_OPERANDS } Match;
typedef Match Matcher(void *user, const Expression *part);
bool has_part(const Expression *expression, Matcher *match, void *user);

/* Whether the `otherwise` of an 'if' is only another 'if'. */
static inline bool is_else_if(const Statement *otherwise)
{
    return otherwise && otherwise->kind == STATEMENT_IF && !otherwise->next;
}

/* Whether a condition is known to have this value. A loop that has none has a true one. */
static inline bool is_always(const Expression *condition, bool value)
{
    return condition ? condition->constness == CONSTNESS_CONSTANT && (condition->constant->bits[0] != 0) == value
                     : value;
}

#endif
