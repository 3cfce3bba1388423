/* The component-wise operations: how each is spelled, where it applies, and what it computes before wrapping. */
#include "tests/differential/program.h"

#define ARITHMETIC (COMPOUNDS | BROADCASTS)
#define LESS(x, y) (is_unsigned ? (uint64_t)(x) < (uint64_t)(y) : (x) < (y))
#define MODULAR(operator) ((Number)((uint64_t)a operator(uint64_t) b))

/* clang-format off */
#define OPERATORS(ROW) \
    ROW(add,        MODULAR(+),                        "+",  NULL,               2, NUMBERS,  ARITHMETIC | ON_MATRICES) \
    ROW(subtract,   MODULAR(-),                        "-",  NULL,               2, NUMBERS,  ARITHMETIC | ON_MATRICES) \
    ROW(multiply,   MODULAR(*),                        "*",  NULL,               2, NUMBERS,  ARITHMETIC) \
    ROW(divide,     is_unsigned ? MODULAR(/) : a / b,  "/",  NULL,               2, INTEGERS, ARITHMETIC, DIVISOR) \
    ROW(modulo,     MODULAR(%),                        "%",  NULL,               2, INTEGERS, ARITHMETIC | NEEDS_POSITIVE, DIVISOR) \
    ROW(left,       MODULAR(<<),                       "<<", NULL,               2, INTEGERS, ARITHMETIC, SHIFT_COUNT) \
    ROW(right,      is_unsigned ? MODULAR(>>) : a >> b, ">>", NULL,              2, INTEGERS, ARITHMETIC, SHIFT_COUNT) \
    ROW(bit_and,    a & b,                             "&",  NULL,               2, INTEGERS, ARITHMETIC) \
    ROW(bit_or,     a | b,                             "|",  NULL,               2, INTEGERS, ARITHMETIC) \
    ROW(bit_xor,    a ^ b,                             "^",  NULL,               2, INTEGERS, ARITHMETIC) \
    ROW(complement, ~a,                                "~",  NULL,               1, INTEGERS) \
    ROW(negate,     (Number)-(uint64_t)a,              "-",  NULL,               1, NUMBERS,  ON_MATRICES) \
    ROW(minimum,    LESS(a, b) ? a : b,                NULL, "min",              2, NUMBERS) \
    ROW(maximum,    LESS(a, b) ? b : a,                NULL, "max",              2, NUMBERS) \
    ROW(absolute,   a < 0 ? (Number)-(uint64_t)a : a,  NULL, "abs",              1, SIGNED | FLOATS) \
    ROW(sign,       (a > 0) - (a < 0),                 NULL, "sign",             1, SIGNED | FLOATS) \
    ROW(invert,     !a,                                "!",  "not",              1, BOOLS) \
    ROW(differ,     a != b,                            "^^", "notEqual",         2, BOOLS) \
    ROW(equal,      a == b,                            "==", "equal",            2, NUMBERS,  COMPARES) \
    ROW(less,       LESS(a, b),                        "<",  "lessThan",         2, NUMBERS,  COMPARES) \
    ROW(greater,    LESS(b, a),                        ">",  "greaterThan",      2, NUMBERS,  COMPARES) \
    ROW(at_most,    !LESS(b, a),                       "<=", "lessThanEqual",    2, NUMBERS,  COMPARES) \
    ROW(at_least,   !LESS(a, b),                       ">=", "greaterThanEqual", 2, NUMBERS,  COMPARES)
/* clang-format on */

#define DEFINE_FUNCTION(name, result, ...)                                                                             \
    static Number name(Number a, Number b, bool is_unsigned)                                                           \
    {                                                                                                                  \
        (void)b, (void)is_unsigned;                                                                                    \
        return result;                                                                                                 \
    }
#define DEFINE_ROW(name, result, ...) {__VA_ARGS__, .apply = name},

OPERATORS(DEFINE_FUNCTION)

const Operator operators[] = {OPERATORS(DEFINE_ROW)};
const unsigned operator_count = COUNT_OF(operators);

const Operator *operator_spelled(const char *symbol)
{
    const Operator *operation = operators;
    while (!operation->symbol || strcmp(operation->symbol, symbol) != 0)
        operation++;
    return operation;
}
