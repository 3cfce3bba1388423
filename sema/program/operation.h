/* Which SPIR-V operation each GLSL operator is. Sema folds with it, and spvgen emits it. */
#ifndef SEMA_PROGRAM_OPERATION_H
#define SEMA_PROGRAM_OPERATION_H

#include "lexer/token.h"
#include "sema/program/type.h"

/* SpvOpNop if the operator does not apply to the scalar. */
SpvOp unary_opcode(TokenKind operation, Scalar scalar);
SpvOp componentwise_opcode(TokenKind operation, Scalar scalar);

/* As componentwise_opcode, but knows the products of linear algebra. A scalar factor is the opcode's second operand. */
SpvOp binary_opcode(TokenKind operation, const Type *left, const Type *right);

#endif
