/* The integer expressions of #if and #line, by precedence climbing, with C++'s semantics at 64 bits. */
#include "base/limit.h"
#include "lexer/directive.h"
#include "lexer/number.h"

typedef struct {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct {
    Preprocessor *preprocessor;
    Token token;
    uint32_t depth;
    uint32_t unevaluated; /* how many enclosing && and || have short-circuited; then some errors do not count */
    bool failed;
} Evaluator;

static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_LOGICAL_OR] = 1,  [TOKEN_LOGICAL_AND] = 2,   [TOKEN_BAR] = 3,        [TOKEN_CARET] = 4,
    [TOKEN_AMPERSAND] = 5,   [TOKEN_EQUAL] = 6,         [TOKEN_NOT_EQUAL] = 6,  [TOKEN_LESS] = 7,
    [TOKEN_GREATER] = 7,     [TOKEN_GREATER_EQUAL] = 7, [TOKEN_LESS_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
    [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,          [TOKEN_MINUS] = 9,      [TOKEN_STAR] = 10,
    [TOKEN_SLASH] = 10,      [TOKEN_PERCENT] = 10,
};

static Value parse_binary(Evaluator *evaluator, uint32_t lowest_precedence);

static void advance(Evaluator *evaluator)
{
    next_token(evaluator->preprocessor, &evaluator->token);
}

static Value fail(Evaluator *evaluator, const char *expected)
{
    const Token *token = &evaluator->token;
    Context *context = evaluator->preprocessor->context;
    if (!evaluator->failed && token->kind == TOKEN_OTHER)
        report_stray_token(context, token);
    else if (!evaluator->failed && token->kind == TOKEN_END)
        report_error(context, token_range(token), "expected %s before the end of the directive", expected);
    else if (!evaluator->failed)
        report_error(context, token_range(token), "expected %s, not '%s'", expected, token_spelling(token));
    evaluator->failed = true;
    return (Value){0};
}

static Value parse_defined(Evaluator *evaluator)
{
    Preprocessor *preprocessor = evaluator->preprocessor;
    Token *token = &evaluator->token;
    read_unexpanded(preprocessor, token);
    bool parenthesized = token->kind == TOKEN_LEFT_PAREN;
    if (parenthesized)
        read_unexpanded(preprocessor, token);
    if (token->kind != TOKEN_IDENTIFIER)
        return fail(evaluator, "the name of a macro");
    Value value = {find_macro(preprocessor, token) != NULL, false};
    if (parenthesized && (read_unexpanded(preprocessor, token), token->kind != TOKEN_RIGHT_PAREN))
        return fail(evaluator, "')'");
    return value;
}

/* Leaves the operand's last token current. */
static Value parse_primary(Evaluator *evaluator)
{
    Context *context = evaluator->preprocessor->context;
    const Token *token = &evaluator->token;
    if (token->kind == TOKEN_LEFT_PAREN) {
        advance(evaluator);
        Value value = parse_binary(evaluator, 1);
        return token->kind == TOKEN_RIGHT_PAREN ? value : fail(evaluator, "')'");
    }
    if (is_spelled(token, "defined"))
        return parse_defined(evaluator);
    if (token->kind == TOKEN_IDENTIFIER) {
        /* ESSL 3.20, 3.4: unlike on the desktop, an undefined name is not 0. */
        if (context->profile == PROFILE_ES && !evaluator->unevaluated &&
            report_forgivable(context, token_range(token),
                              "'%s' is not a macro: in GLSL ES, test it with 'defined' first", token->name->text))
            report_cause(context, CAUSE_UNDEFINED_MACRO, token->name->text);
        return (Value){0};
    }
    Number number = {0};
    if (token->kind == TOKEN_NUMBER && !convert_number(context, token, &number))
        evaluator->failed = true;
    if (token->kind != TOKEN_NUMBER || number.is_float)
        return fail(evaluator, "an integer");
    return (Value){number.integer, number.is_unsigned};
}

static Value parse_unary(Evaluator *evaluator)
{
    if (++evaluator->depth > LIMIT_NESTING)
        report_fatal(evaluator->preprocessor->context, token_range(&evaluator->token),
                     "the condition nests deeper than the limit of %d", LIMIT_NESTING);
    TokenKind kind = evaluator->token.kind;
    Value value;
    if (kind == TOKEN_PLUS || kind == TOKEN_MINUS || kind == TOKEN_TILDE || kind == TOKEN_BANG) {
        advance(evaluator);
        value = parse_unary(evaluator);
        if (kind == TOKEN_BANG)
            value = (Value){!value.bits, false};
        else if (kind != TOKEN_PLUS)
            value.bits = kind == TOKEN_MINUS ? 0 - value.bits : ~value.bits;
    } else {
        value = parse_primary(evaluator);
        advance(evaluator);
    }
    evaluator->depth--;
    return value;
}

static bool is_less(Value a, Value b)
{
    return a.is_unsigned || b.is_unsigned ? a.bits < b.bits : (int64_t)a.bits < (int64_t)b.bits;
}

static Value divide(Evaluator *evaluator, const Token *operation, Value a, Value b)
{
    bool quotient = operation->kind == TOKEN_SLASH;
    if (!b.bits) {
        if (!evaluator->unevaluated && !evaluator->failed)
            report_error(evaluator->preprocessor->context, token_range(operation), "division by zero in a directive");
        return b;
    }
    if (a.is_unsigned || b.is_unsigned)
        return (Value){quotient ? a.bits / b.bits : a.bits % b.bits, true};
    if (b.bits == UINT64_MAX) /* the one signed division that can overflow */
        return (Value){quotient ? 0 - a.bits : 0, false};
    int64_t x = (int64_t)a.bits, y = (int64_t)b.bits;
    return (Value){(uint64_t)(quotient ? x / y : x % y), false};
}

static Value apply(Evaluator *evaluator, const Token *operation, Value a, Value b)
{
    bool is_unsigned = a.is_unsigned || b.is_unsigned;
    uint64_t x = a.bits, y = b.bits;
    // clang-format off
    switch (operation->kind) {
    case TOKEN_LOGICAL_OR:    return (Value){x || y, false};
    case TOKEN_LOGICAL_AND:   return (Value){x && y, false};
    case TOKEN_EQUAL:         return (Value){x == y, false};
    case TOKEN_NOT_EQUAL:     return (Value){x != y, false};
    case TOKEN_LESS:          return (Value){is_less(a, b), false};
    case TOKEN_GREATER:       return (Value){is_less(b, a), false};
    case TOKEN_LESS_EQUAL:    return (Value){!is_less(b, a), false};
    case TOKEN_GREATER_EQUAL: return (Value){!is_less(a, b), false};
    case TOKEN_BAR:           return (Value){x | y, is_unsigned};
    case TOKEN_CARET:         return (Value){x ^ y, is_unsigned};
    case TOKEN_AMPERSAND:     return (Value){x & y, is_unsigned};
    case TOKEN_PLUS:          return (Value){x + y, is_unsigned};
    case TOKEN_MINUS:         return (Value){x - y, is_unsigned};
    case TOKEN_STAR:          return (Value){x * y, is_unsigned};
    case TOKEN_SHIFT_LEFT:    return (Value){x << (y & 63), a.is_unsigned};
    case TOKEN_SHIFT_RIGHT:   return (Value){a.is_unsigned ? x >> (y & 63) : (uint64_t)((int64_t)x >> (y & 63)), a.is_unsigned};
    default:                  return divide(evaluator, operation, a, b);
    }
    // clang-format on
}

static Value parse_binary(Evaluator *evaluator, uint32_t lowest_precedence)
{
    Value left = parse_unary(evaluator);
    while (!evaluator->failed && precedences[evaluator->token.kind] >= lowest_precedence) {
        Token operation = evaluator->token;
        bool decided = operation.kind == (left.bits ? TOKEN_LOGICAL_OR : TOKEN_LOGICAL_AND);
        advance(evaluator);
        evaluator->unevaluated += decided;
        evaluator->depth++;
        Value right = parse_binary(evaluator, precedences[operation.kind] + 1u);
        evaluator->depth--;
        evaluator->unevaluated -= decided;
        left = apply(evaluator, &operation, left, right);
    }
    return left;
}

bool evaluate_expression(Preprocessor *preprocessor, Token *token, int64_t *value)
{
    Evaluator evaluator = {.preprocessor = preprocessor, .token = *token};
    *value = (int64_t)parse_binary(&evaluator, 1).bits;
    *token = evaluator.token;
    return !evaluator.failed;
}
