/* Expressions (GLSL 4.60, chapter 5). No function here returns NULL for an expression: after an error it returns one
 * of the error type, and given such an operand it reports nothing more. */
#ifndef SEMA_EXPRESSIONS_EXPRESSION_H
#define SEMA_EXPRESSIONS_EXPRESSION_H

#include "sema/sema.h"

typedef Expression *ExpressionAnalyzer(Sema *sema, const AstExpression *syntax);

/* A call's arguments, analysed in order. */
typedef struct {
    Expression **items;
    uint32_t count;
    bool has_error;
} Arguments;

static inline bool is_error(const Expression *expression)
{
    return expression->type->kind == TYPE_ERROR;
}

/* expression.c */
ExpressionAnalyzer analyze_expression;      /* which may be written, or not used at all */
ExpressionAnalyzer analyze_value;           /* which is read */
ExpressionAnalyzer analyze_tolerated_value; /* see check_tolerated_read */
ExpressionAnalyzer analyze_condition;       /* which is a bool */
Arguments analyze_arguments(Sema *sema, const AstExpression *first, bool takes_functions);

/* The value of an integer constant expression between `least` and `most`; false after an error. `what` names it. */
bool evaluate_integer(Sema *sema, const AstExpression *syntax, const char *what, int64_t least, int64_t most,
                      int64_t *value);

/* Its precision is the highest of its operands', and it is not constant. */
Expression *new_expression(Sema *sema, ExpressionKind kind, const Type *type, Range range, Expression *const *operands,
                           uint32_t count);
#define NEW_EXPRESSION(kind, type, range, ...)                                                                         \
    new_expression(sema, kind, type, range, (Expression *[]){__VA_ARGS__},                                             \
                   sizeof((Expression *[]){__VA_ARGS__}) / sizeof(Expression *))
Expression *literal_expression(Sema *sema, const Constant *constant, Range range);
Expression *variable_expression(Sema *sema, Variable *variable, Range range);
Expression *silent_error(Sema *sema, Range range);
Expression *expression_error(Sema *sema, Range range, const char *format, ...) PRINTF_LIKE(3);

/* The operands' constants, or NULL if one has none. */
const Constant **operand_constants(Sema *sema, const Expression *expression);

/* Gives the expression its operands' constness and the value `folded`, which may be NULL. It stays a specialization
 * constant only if `specializable` says that OpSpecConstantOp can express it (GL_KHR_vulkan_glsl, 4.11). */
Expression *settle_constness(Expression *expression, const Constant *folded, bool specializable);

/* conversion.c */
bool scalar_converts(const Sema *sema, Scalar from, Scalar to, Range range);
bool type_converts(const Sema *sema, const Type *from, const Type *to, Range range);
/* Whether converting `from` to `a` is a better match than converting it to `b` (GLSL 4.60, 6.1). */
bool is_better_conversion(const Type *from, const Type *a, const Type *b);
/* The scalar type that both numeric types convert to, or NULL. */
const Type *common_scalar_type(const Sema *sema, const Type *a, const Type *b, Range range);
Expression *convert_to_scalar(Sema *sema, Expression *value, Scalar scalar);
/* `action` completes "cannot ... 'vec3' as 'vec4'", as in "return" or "pass". */
Expression *convert_implicitly(Sema *sema, Expression *value, const Type *type, const char *action);
/* The storage extensions allow some types only to be loaded, stored and converted. */
bool has_arithmetic(const Sema *sema, const Type *type, Range range);
bool require_arithmetic(Sema *sema, const Type *type, Range range);
/* The scalar itself, or if it is storage-only, the 32-bit one in which its values can be rearranged without loss. */
Scalar working_scalar(const Sema *sema, Scalar scalar, Range range);

/* operator.c */
ExpressionAnalyzer analyze_unary, analyze_binary, analyze_assignment, analyze_conditional;
Expression *apply_operator(Sema *sema, TokenKind operation, Expression *left, Expression *right, Range range);
/* Reports a type whose values cannot be assigned, compared or passed whole. `action` is a verb. */
bool check_copyable(Sema *sema, const Type *type, Range range, const char *action);

/* access.c */
ExpressionAnalyzer analyze_index, analyze_field, analyze_method;
Expression *member_expression(Sema *sema, Expression *base, uint32_t index, Range range);

/* lvalue.c */
bool check_readable(Sema *sema, const Expression *expression);
/* For the reads that glslc lets pass on 'writeonly' memory: by a call, a compound assignment, an index or a statement.
 */
bool check_tolerated_read(Sema *sema, const Expression *expression);
bool check_writable(Sema *sema, const Expression *expression);
/* The variable, dereference or temporary at the bottom of an access. */
const Expression *storage_root(const Expression *expression);
/* Where the expression's value lives; SpvStorageClassMax if it is a temporary. */
SpvStorageClass access_storage_class(const Expression *expression);
void keep_in_memory(const Expression *expression);

/* constructor.c */
Expression *construct(Sema *sema, const Type *type, Arguments arguments, Range range);
/* An expression or a braced list, for a variable of this type. The result's type has every array length. */
Expression *analyze_initializer(Sema *sema, const AstExpression *syntax, const Type *type);

/* reference.c: these return NULL if the types are not a reference or handle and an address, or the values not constant.
 */
Expression *convert_address(Sema *sema, Expression *value, const Type *to, Range range);
const Constant *fold_reference_distance(Sema *sema, const Expression *left, const Expression *right);

/* call.c */
ExpressionAnalyzer analyze_call;

#endif
