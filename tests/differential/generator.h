/* The generator writes programs that are well typed, and makes little other effort to keep them well defined. The model
 * then runs each on its one set of inputs and finds whatever GLSL leaves undefined there, and those parts are cut out.
 *
 * C leaves the order in which arguments are evaluated open, so no call may have two that draw random numbers. A seed
 * then gives the same program under every C compiler. */
#ifndef TESTS_DIFFERENTIAL_GENERATOR_H
#define TESTS_DIFFERENTIAL_GENERATOR_H

#include "tests/differential/program.h"

typedef struct {
    Arena *arena;
    Program *program;
    uint64_t random_state;
    /* The few types that this program uses. With few types, an expression usually finds variables that fit it. */
    VECTOR(const Type *) palette;
    Variables scope;
    Variables narrow_members; /* 8-bit and 16-bit block members, which may only be converted to and from 32 bits */
    VECTOR(Function *) functions;
    Function *function; /* NULL outside one, where expressions are constant */
    Variable *trace;    /* a private checksum of observed values */
    unsigned name_count;
    int statements_left;
    bool can_break, can_continue;
    bool avoids_jumps; /* a jump would keep the enclosing [[unroll]] loop from being unrolled */
    Variable *counter; /* of the innermost [[unroll]] loop, or NULL */
} Generator;

#define PICK(generator, vector) ((vector)->items[below(generator, (vector)->count)])

uint64_t random_bits(Generator *generator);
/* A random number from 0 to limit - 1. */
unsigned below(Generator *generator, unsigned limit);
bool chance(Generator *generator, unsigned percent);
Number *random_numbers(Generator *generator, const Type *type);
Variable *new_variable(Generator *generator, const Type *type);

/* Trailing operands may be NULL. */
Expression *new_expression(Generator *generator, ExpressionKind kind, const Type *type, Expression *first,
                           Expression *second);
Expression *literal_of(Generator *generator, Scalar scalar, Number number);
Expression *use_of(Generator *generator, Variable *variable);
Expression *binary(Generator *generator, Expression *left, const char *symbol, Expression *right);
Expression *converted(Generator *generator, Expression *value, Scalar scalar);

Expression *random_literal(Generator *generator, const Type *type);
Expression *random_expression(Generator *generator, const Type *type, int depth);
Expression *random_narrowing(Generator *generator, const Type *narrow, int depth);
Expression *random_effect(Generator *generator, int depth);
/* These return NULL if nothing in scope fits. */
Expression *random_call(Generator *generator, Function *function, int depth);
Expression *random_place(Generator *generator, const Type *type, bool writable, int depth);
/* A chain of indices, members and swizzles from `base` down to `type`, which it must contain. */
Expression *random_path(Generator *generator, Expression *base, const Type *type, int depth);
bool contains(const Type *whole, const Type *part);
const Type *random_part(Generator *generator, const Type *type);
Variable *random_variable(Generator *generator, const Type *part, bool writable);

Statement *add_statement(Generator *generator, Statements *list, StatementKind kind, Expression *expression);
Variable *add_declaration(Generator *generator, Statements *list, const Type *type, Expression *initializer);
Function *add_function(Generator *generator, bool is_main);

#endif
