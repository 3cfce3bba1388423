/* Makes the nodes of the typed tree. An expression is never NULL. After an error it has the error type, and an
 * operation on such an operand reports nothing more. */
#ifndef SEMA_ANALYZER_NODES_H
#define SEMA_ANALYZER_NODES_H

#include "sema/analyzer/analyzer.h"

/* A call's arguments, analysed in order. */
typedef struct {
    Expression **items;
    uint32_t count;
    bool has_error;
} Arguments;

/* The operands of a binary operator, which typing converts in place. */
typedef struct {
    TokenKind operation;
    Expression *left, *right;
    Range range; /* of the operator */
} Operands;

static inline bool is_error(const Expression *expression)
{
    return expression->type->kind == TYPE_ERROR;
}

#define NEW_EXPRESSION(kind, type, range, ...)                                                                         \
    new_expression(sema->arena, kind, type, range, (Expression *[]){__VA_ARGS__},                                      \
                   sizeof((Expression *[]){__VA_ARGS__}) / sizeof(Expression *))

/* A list under construction. */
typedef struct {
    Statement *first, *last;
} Statements;

/* Its precision is the highest of its operands', and it is not constant. */
Expression *new_expression(Arena *arena, ExpressionKind kind, const Type *type, Range range,
                           Expression *const *operands, uint32_t count);
/* An expression of the error type. silent_error is for a fault that has already been reported. */
COLD Expression *silent_error(Sema *sema, Range range);
COLD Expression *expression_error(Sema *sema, Range range, const char *format, ...) PRINTF_LIKE(3);
Expression *literal_expression(Arena *arena, const Constant *constant, Range range);
Expression *variable_expression(Arena *arena, Variable *variable, Range range);
/* The operands' constants, or NULL if one has none. */
const Constant **operand_constants(Arena *arena, const Expression *expression);
/* Gives the expression its operands' constness and the value `folded`, which may be NULL. It stays a specialization
 * constant only if `specializable` says that OpSpecConstantOp can express it (GL_KHR_vulkan_glsl, 4.11). */
Expression *settle_constness(Expression *expression, const Constant *folded, bool specializable);
/* These add the variable to the unit or to the function being analysed. They do not put its name in scope. */
Variable *new_global(Unit *unit, Name *name, Range range, const Type *type, Qualifiers qualifiers);
Variable *new_local_variable(Sema *sema, Name *name, Range range, const Type *type, Qualifiers qualifiers);
Type *new_struct_type(Sema *sema, Name *name, Range range);
void add_member(Sema *sema, Type *type, Member member);
Statement *add_statement(Sema *sema, Statements *list, StatementKind kind, Range range);

#endif
