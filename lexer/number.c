#include "lexer/number.h"

#include <math.h>
#include <stdlib.h>

static const struct {
    char spelling[8];
    uint8_t width;
    bool is_float, is_unsigned;
} suffixes[] = {
    {"", 32, false, false},      {"", 32, true, false},     {"u", 32, false, true},    {"U", 32, false, true},
    {"f", 32, true, false},      {"F", 32, true, false},    {"lf", 64, true, false},   {"LF", 64, true, false},
    {"lF", 64, true, false},     {"Lf", 64, true, false},   {"hf", 16, true, false},   {"HF", 16, true, false},
    {"hF", 16, true, false},     {"Hf", 16, true, false},   {"l", 64, false, false},   {"L", 64, false, false},
    {"ul", 64, false, true},     {"UL", 64, false, true},   {"uL", 64, false, true},   {"Ul", 64, false, true},
    {"s", 16, false, false},     {"S", 16, false, false},   {"us", 16, false, true},   {"US", 16, false, true},
    {"fe2m1", 4, true, false},   {"fe3m2", 6, true, false}, {"fe2m3", 6, true, false}, {"fue8m0", 8, true, false},
    {"fmxint8", 8, true, false},
};

static uint32_t digit_value(char character)
{
    uint32_t digit = (uint32_t)character - '0', letter = ((uint32_t)character | 0x20) - 'a';
    return digit < 10 ? digit : letter < 6 ? letter + 10 : 16;
}

static const char *skip_digits(const char *text)
{
    while (digit_value(*text) < 10)
        text++;
    return text;
}

/* Returns the suffix, or NULL after an error. */
static const char *read_integer(Context *context, const Token *token, Number *number)
{
    const char *text = token->name->text;
    uint32_t base = text[0] != '0' ? 10 : (text[1] | 0x20) == 'x' ? 16 : 8;
    const char *first = base == 16 ? text + 2 : text, *problem = NULL;
    for (text = first; digit_value(*text) < (base == 16 ? 16u : 10u); text++) {
        uint32_t digit = digit_value(*text);
        if (digit >= base)
            problem = "begins with 0, so it is octal and cannot have the digit 8 or 9";
        else if (number->integer >> 60 && number->integer > (UINT64_MAX - digit) / base)
            problem = "does not fit in 64 bits";
        number->integer = number->integer * base + digit;
    }
    if (text == first)
        problem = "has no digits";
    if (problem)
        report_error(context, token_range(token), "the number '%s' %s", token->name->text, problem);
    return problem ? NULL : text;
}

/* Returns the digits, read without their point, times ten to the `exponent`. Up to 15 digits and a power up to 1e22 are
 * both exact as doubles, so one multiplication or division rounds correctly. Other numbers go to strtod, spelled
 * without a point so that the locale does not matter. */
static double scale_digits(Context *context, const char *text, const char *end, long exponent)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (end - text <= 15 && labs(exponent) < (long)COUNT_OF(powers)) {
        uint64_t digits = 0;
        for (; text < end; text++)
            if (*text != '.')
                digits = digits * 10 + digit_value(*text);
        return exponent < 0 ? (double)digits / powers[-exponent] : (double)digits * powers[exponent];
    }
    const char *point = skip_digits(text), *fraction = point < end ? point + 1 : end;
    return strtod(arena_format(context->arena, "%.*s%.*se%ld", (int)(point - text), text, (int)(end - fraction),
                               fraction, exponent),
                  NULL);
}

static const char *read_float(Context *context, const Token *token, Number *number)
{
    const char *text = token->name->text, *point = skip_digits(text);
    const char *end = *point == '.' ? skip_digits(point + 1) : point, *suffix = end;
    long exponent = 0;
    if ((*end | 0x20) == 'e') {
        const char *digits = end + 1 + (end[1] == '+' || end[1] == '-');
        for (suffix = digits; digit_value(*suffix) < 10; suffix++)
            if (exponent < 100000000)
                exponent = exponent * 10 + digit_value(*suffix);
        if (suffix == digits) {
            report_error(context, token_range(token), "the exponent of '%s' has no digits", text);
            return NULL;
        }
        exponent = end[1] == '-' ? -exponent : exponent;
    }
    number->real = scale_digits(context, text, end, exponent - (*point == '.' ? end - point - 1 : 0));
    return suffix;
}

bool convert_number(Context *context, const Token *token, Number *number)
{
    const char *text = token->name->text, *after_digits = skip_digits(text);
    *number = (Number){.is_float = *after_digits == '.' || (*after_digits | 0x20) == 'e'};
    const char *suffix = (number->is_float ? read_float : read_integer)(context, token, number);
    if (!suffix)
        return false;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (suffixes[i].is_float == number->is_float && suffixes[i].spelling[0] == *suffix &&
            strcmp(suffixes[i].spelling, suffix) == 0) {
            number->width = suffixes[i].width;
            number->is_unsigned = suffixes[i].is_unsigned;
            number->suffix = suffix;
            return true;
        }
    report_error(context, token_range(token), "the number '%s' has an unknown suffix, '%s'", text, suffix);
    if (!number->is_float && (suffix[strlen(suffix) - 1] | 0x20) == 'f')
        report_label(context, "a floating-point number needs a point: '%.*s.0%s'", (int)(suffix - text), text, suffix);
    return false;
}

/* A tie is a value exactly halfway between two floats. It has at most one more significant bit than a float, and
 * lies in a float's range. */
enum { TIE_BITS = 25, LEAST_TIE_EXPONENT = -149, GREATEST_TIE_EXPONENT = 128, MOST_TIE_DIGITS = 136 };

/* Significant digits, the last first. */
typedef struct {
    uint8_t digits[MOST_TIE_DIGITS];
    uint32_t count;
} Decimal;

/* The exact decimal digits of mantissa * 2^exponent. Apart from the position of the point, m * 2^-n has the
 * same digits as m * 5^n. */
static Decimal exact_digits(uint32_t mantissa, int exponent)
{
    for (; mantissa % 2 == 0; exponent++)
        mantissa /= 2;
    Decimal decimal = {0};
    for (; mantissa; mantissa /= 10)
        decimal.digits[decimal.count++] = mantissa % 10;
    for (int step = 0; step < abs(exponent); step++) {
        uint32_t carry = 0;
        for (uint32_t i = 0; i < decimal.count; i++, carry /= 10) {
            carry += decimal.digits[i] * (exponent < 0 ? 5u : 2u);
            decimal.digits[i] = carry % 10;
        }
        if (carry)
            decimal.digits[decimal.count++] = (uint8_t)carry;
    }
    return decimal;
}

double break_tie(const Token *token, double real)
{
    int exponent;
    double mantissa = frexp(real, &exponent) * (1 << TIE_BITS);
    if (real == 0 || isinf(real) || mantissa != (uint32_t)mantissa || exponent < LEAST_TIE_EXPONENT ||
        exponent > GREATEST_TIE_EXPONENT)
        return real;
    Decimal tie = exact_digits((uint32_t)mantissa, exponent - TIE_BITS);
    const char *text = token->name->text + strspn(token->name->text, "0.");
    /* The two are so near that their digits line up, unless the literal is just below a power of ten. */
    int difference = *text == '9' && tie.digits[tie.count - 1] == 1 ? -1 : 0;
    while (!difference && (tie.count || *text == '.' || digit_value(*text) < 10)) {
        text += *text == '.';
        int written = digit_value(*text) < 10 ? *text++ - '0' : 0;
        difference = written - (tie.count ? tie.digits[--tie.count] : 0);
    }
    return difference ? nextafter(real, difference > 0 ? INFINITY : 0) : real;
}
