/* A random compute program, as a tree. The generator builds it, the printer spells it in GLSL, and the model runs it to
 * learn what its buffers must hold. None of this shares code with the compiler under test. */
#ifndef TESTS_DIFFERENTIAL_PROGRAM_H
#define TESTS_DIFFERENTIAL_PROGRAM_H

#include "base/vector.h"

typedef enum {
    BOOL,
    INT,
    UINT,
    FLOAT,
    INT8,
    UINT8,
    INT16,
    UINT16,
    INT64,
    UINT64,
    FLOAT16,
    DOUBLE,
    SCALAR_COUNT
} Scalar;
typedef enum { BOOLS = 1, SIGNED = 2, UNSIGNED = 4, FLOATS = 8, INTEGERS = 6, NUMBERS = 14 } Family;

typedef struct {
    const char *name, *prefix; /* of the type, and of its vectors */
    const char *suffix;        /* of a literal, or NULL if it has none */
    Family family;
    unsigned bytes;
} ScalarFacts;

extern const ScalarFacts scalars[SCALAR_COUNT];

/* Any scalar, extended to 64 bits by its sign. Floats hold only small whole numbers, so no rounding mode, fusing or
 * reassociation can change them. */
typedef int64_t Number;

Number wrap(Scalar scalar, Number number);

typedef enum { TYPE_SCALAR, TYPE_VECTOR, TYPE_MATRIX, TYPE_ARRAY, TYPE_STRUCT } TypeKind;
enum { MOST_PARTS = 4 };

/* Types are interned, so equal types have the same address. */
typedef struct Type {
    TypeKind kind;
    const char *name;
    Scalar scalar; /* of a scalar, vector or matrix */
    unsigned part_count, scalar_count;
    const struct Type *parts[MOST_PARTS]; /* components, columns, elements or members */
} Type;

typedef enum { ANY_OPERAND, DIVISOR, SHIFT_COUNT } RightOperand;
enum { COMPOUNDS = 1, COMPARES = 2, BROADCASTS = 4, ON_MATRICES = 8, NEEDS_POSITIVE = 16 };

/* An operator or built-in function that works on each component alone. */
typedef struct {
    const char *symbol;   /* NULL if it is always a function */
    const char *function; /* its name where the symbol does not apply */
    unsigned operand_count;
    Family families;
    unsigned traits;
    RightOperand right;
    Number (*apply)(Number a, Number b, bool is_unsigned);
} Operator;

extern const Operator operators[];
extern const unsigned operator_count;
const Operator *operator_spelled(const char *symbol);

typedef struct {
    Number number;
    bool defined;
} Cell;

typedef enum { MODE_IN = 1, MODE_OUT = 2, MODE_INOUT = 3 } Mode;

typedef struct Variable {
    const char *name;
    const Type *type;
    bool is_const, is_shared, read_only;
    Mode mode;                    /* of a parameter */
    Number *initial;              /* of a block member or specialization constant */
    const struct Variable *alias; /* the same memory under another name */
    Cell *cells;                  /* the model's storage */
} Variable;

typedef VECTOR(Variable *) Variables;

typedef enum {
    EXPRESSION_LITERAL,
    EXPRESSION_VARIABLE,
    EXPRESSION_INDEX,
    EXPRESSION_MEMBER,
    EXPRESSION_SWIZZLE,
    EXPRESSION_CONSTRUCTOR,
    EXPRESSION_IMPLICIT_CONVERSION,
    EXPRESSION_OPERATOR,
    EXPRESSION_PRODUCT, /* of linear algebra */
    EXPRESSION_EQUAL,
    EXPRESSION_AND,
    EXPRESSION_OR,
    EXPRESSION_CONDITIONAL,
    EXPRESSION_SEQUENCE,
    EXPRESSION_ASSIGNMENT,
    EXPRESSION_PREFIX_STEP,
    EXPRESSION_POSTFIX_STEP,
    EXPRESSION_CALL,
} ExpressionKind;

typedef struct Expression {
    ExpressionKind kind;
    const Type *type;
    unsigned operand_count;
    struct Expression *operands[MOST_PARTS];
    const Operator *operation; /* also of ++, -- or a compound assignment */
    Variable *variable;
    struct Function *function;
    const Number *numbers;      /* of a literal */
    unsigned picks[MOST_PARTS]; /* the member, or the swizzle's components */
    unsigned inner_size;        /* the terms in each sum of a product */
    bool negated;               /* != and not == */
    bool is_target;             /* must stay an l-value */
} Expression;

typedef enum {
    STATEMENT_EXPRESSION,
    STATEMENT_DECLARATION,
    STATEMENT_IF,
    STATEMENT_FOR,
    STATEMENT_WHILE,
    STATEMENT_DO,
    STATEMENT_SWITCH,
    STATEMENT_CASE,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_FUNCTION,
} StatementKind;

typedef VECTOR(struct Statement *) Statements;
enum { DEFAULT_LABEL = -1 };

typedef struct Statement {
    StatementKind kind;
    bool removed, asks_to_unroll;
    Expression *expression; /* the value, initializer, condition or selector, if any */
    Expression *step;
    Statements body, otherwise;
    Variable *variable;
    struct Function *function;
    int label;
} Statement;

typedef struct Function {
    const char *name;
    const Type *type; /* NULL for void */
    Variables parameters;
    Statements body;
    Expression *result; /* returned at the end */
} Function;

typedef enum { STD140, STD430, SCALAR_LAYOUT } Packing;

typedef struct {
    Packing packing;
    bool row_major;
    Variables members;
} Block;

/* The last block is reached through two buffer references, both in the push constants. */
enum { BLOCK_COUNT = 3, REFERENCED_BLOCK = BLOCK_COUNT - 1 };

typedef struct {
    Arena *arena;
    unsigned vulkan_minor_version; /* 1 or 2: only the SPIR-V of the second has OpCopyLogical */
    bool stores_narrow_only;       /* has the 8-bit and 16-bit storage extensions, and no arithmetic at those widths */
    VECTOR(Type *) types;
    Block blocks[BLOCK_COUNT];
    Variables specialization_constants; /* `initial` holds the pipeline's value and then the default */
    Statements globals;
    Function *main;
    Statements statements; /* every one, for the reducer */
    VECTOR(Expression *) expressions;
} Program;

/* With one row, the result is the scalar type itself. */
const Type *vector_of(Program *program, Scalar scalar, unsigned rows);
const Type *matrix_of(Program *program, unsigned columns, unsigned rows);
const Type *array_of(Program *program, const Type *element, unsigned length);
const Type *struct_of(Program *program, const Type *const *members, unsigned count);
Scalar scalar_at(const Type *type, unsigned position);

Program *generate_program(Arena *arena, uint64_t seed);
const char *print_program(const Program *program);

/* Replaces the expression by a literal whose scalars are all 1, which is valid as an index, a
 * divisor and a shift count. */
void neutralize(Program *program, Expression *expression);

#endif
