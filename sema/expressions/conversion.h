/* Implicit conversions (GLSL 4.60, 4.1.10, as widened by GL_EXT_shader_explicit_arithmetic_types). */
#ifndef SEMA_EXPRESSIONS_CONVERSION_H
#define SEMA_EXPRESSIONS_CONVERSION_H

#include "sema/analyzer/analyzer.h"

/* The storage extensions allow some types only to be loaded, stored and converted. */
bool has_arithmetic(const Sema *sema, const Type *type, Range range);
bool require_arithmetic(Sema *sema, const Type *type, Range range);
/* The scalar itself, or if it is storage-only, the 32-bit one in which its values can be rearranged without loss. */
Scalar working_scalar(const Sema *sema, Scalar scalar, Range range);
bool scalar_converts(const Sema *sema, Scalar from, Scalar to, Range range);
bool type_converts(const Sema *sema, const Type *from, const Type *to, Range range);
/* Whether converting the value to `a` is a better match than converting it to `b` (GLSL 4.60, 6.1). */
bool is_better_conversion(const Sema *sema, const Expression *value, const Type *a, const Type *b);
/* The scalar type that both numeric types convert to, or NULL. */
const Type *common_scalar_type(const Sema *sema, const Type *a, const Type *b, Range range);
Expression *convert_to_scalar(Sema *sema, Expression *value, Scalar scalar);
/* `action` completes "cannot ... 'vec3' as 'vec4'", as in "return" or "pass". */
Expression *convert_implicitly(Sema *sema, Expression *value, const Type *type, const char *action);

#endif
