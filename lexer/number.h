/* Converts a preprocessing number to a value (GLSL 4.60, 4.1.3 and 4.1.4), whatever the locale. */
#ifndef LEXER_NUMBER_H
#define LEXER_NUMBER_H

#include "base/context.h"
#include "lexer/token.h"

typedef struct {
    union {
        uint64_t integer;
        double real;
    };
    uint8_t width; /* in bits, as the suffix says; sema checks that an integer fits it */
    bool is_float, is_unsigned;
    const char *suffix;
} Number;

/* Returns false after reporting an error. */
bool convert_number(Context *context, const Token *token, Number *number);

/* Prevents double rounding. `real` is the double nearest to the literal. If it lies exactly halfway between two floats
 * while the literal does not, rounding it again may give the wrong float. So such a value is moved one step towards the
 * literal's exact value. The result rounds to a float, or to a narrower type, as the literal itself would. */
double break_tie(const Token *token, double real);

#endif
