/* Expressions are analysed bottom up. analyze_expression dispatches on the kind of syntax, and each analyser types its
 * operands, inserts conversions, and folds the result if the operands are constant.
 *
 * Whether an expression is read depends on its parent, so the parent chooses the entry point. In 'a[i] = b', the
 * assignment calls analyze_expression and then check_writable on 'a[i]', but analyze_value on `b`, which also rejects a
 * read of 'writeonly' memory. */
#include "sema/expressions/expression.h"

#include "lexer/number.h"
#include "sema/analyzer/indexing.h"
#include "sema/expressions/access.h"
#include "sema/expressions/call.h"
#include "sema/expressions/cast.h"
#include "sema/expressions/lvalue.h"
#include "sema/expressions/operator.h"
#include "sema/expressions/undeclared.h"
#include "sema/interface/builtin_variable.h"

static Expression *analyze_name(Sema *sema, const AstExpression *syntax)
{
    Name *name = syntax->word.name;
    const Symbol *symbol = find_symbol(sema, name, syntax->word.range);
    if (!symbol && name->word->function)
        return expression_error(sema, syntax->range, "'%s' is a function: call it with '(...)'", name->text);
    if (!symbol)
        report_undeclared(sema, name, syntax->word.range, "variable");
    else if (symbol->kind == SYMBOL_BLOCK)
        report_block_as_value(sema, name, syntax->range);
    if (!symbol || symbol->kind == SYMBOL_ERROR || symbol->kind == SYMBOL_BLOCK)
        return silent_error(sema, syntax->range);
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_MEMBER)
        return expression_error(sema, syntax->range, "'%s' is a %s, not a value", name->text,
                                symbol->kind == SYMBOL_TYPE ? "type" : "function");
    if (symbol->variable->is_stray)
        report_if_reached(sema, syntax->range, "%s shaders cannot use '%s': they have no '%s' variables of their own",
                          stage_description(sema->context->stage), name->text,
                          qualifier_name(symbol->variable->qualifiers.storage));
    Expression *variable = symbol->variable->builtin
                               ? use_builtin_variable(sema, symbol->variable, syntax->range)
                               : variable_expression(sema->arena, symbol->variable, syntax->range);
    return symbol->kind == SYMBOL_MEMBER && !is_error(variable)
               ? member_expression(sema, variable, symbol->member, syntax->range)
               : variable;
}

typedef struct {
    uint8_t scalar;
    Availability availability;
} LiteralKind;

/* The value and type of a numeric literal. These depend only on its spelling, so they are cached on its Name. */
typedef struct Literal {
    const Constant *constant;
    double written;
    Availability availability;
    bool has_float_suffix, overflows;
} Literal;

/* GL_EXT_ocp_microscaling_types, 4.1.4: a literal's suffix is the prefix of its vector types, as in 'fe2m1vec2'. */
static LiteralKind microscaling_kind(Sema *sema, const char *suffix)
{
    const Name *vector = intern(sema->context, arena_format(sema->arena, "%svec2", suffix));
    const KeywordRow *row = &keyword_rows[vector->word->keyword];
    return (LiteralKind){builtin_types[row->payload].scalar, row->availability};
}

/* NULL after an error. */
static const Literal *read_literal(Sema *sema, AstWord word)
{
    static const LiteralKind kinds[3][3] = {
        {{SCALAR_FLOAT16, FEATURE_float16_literals}, {SCALAR_FLOAT, 0}, {SCALAR_DOUBLE, FEATURE_double_type}},
        {{SCALAR_INT16, FEATURE_int16_literals}, {SCALAR_INT, 0}, {SCALAR_INT64, FEATURE_int64_type}},
        {{SCALAR_UINT16, FEATURE_int16_literals},
         {SCALAR_UINT, FEATURE_unsigned_literals},
         {SCALAR_UINT64, FEATURE_int64_type}},
    };
    Number number;
    Token token = {word.name, word.range.begin, {(uint16_t)(word.range.end - word.range.begin)}};
    if (!convert_number(sema->context, &token, &number))
        return NULL;
    LiteralKind kind = number.width < 16 ? microscaling_kind(sema, number.suffix)
                                         : kinds[number.is_float ? 0 : 1 + number.is_unsigned][number.width / 32];
    uint64_t bits = number.is_float
                        ? encode_float(kind.scalar, number.width == 64 ? number.real : break_tie(&token, number.real))
                        : number.integer;
    Literal *literal = arena_reserve(sema->arena, sizeof(Literal));
    *literal = (Literal){scalar_constant(sema->arena, kind.scalar, bits),
                         number.is_float && !*number.suffix ? number.real : 0, kind.availability,
                         kind.scalar == SCALAR_FLOAT && *number.suffix, bits != wrap_to_width(kind.scalar, bits)};
    return literal;
}

static Expression *analyze_number(Sema *sema, const AstExpression *syntax)
{
    Name *name = syntax->word.name;
    const Literal *literal = name->literal ? name->literal : (name->literal = read_literal(sema, syntax->word));
    if (!literal ||
        (literal->availability &&
         !require_available(sema->context, literal->availability, syntax->range, "the literal '%s'", name->text)) ||
        (literal->has_float_suffix &&
         !require_available(sema->context, FEATURE_float_suffixes, syntax->range, "the suffix of '%s'", name->text)))
        return silent_error(sema, syntax->range);
    /* GLSL 4.60, 4.1.3: the bit pattern must fit, so a signed literal may set the sign bit. */
    if (literal->overflows && has_feature(sema, FEATURE_bounded_literals, syntax->range))
        return expression_error(sema, syntax->range, "the number '%s' does not fit in %u bits", name->text,
                                scalar_width(literal->constant->type->scalar));
    Expression *expression = literal_expression(sema->arena, literal->constant, syntax->range);
    expression->written = literal->written;
    return expression;
}

static Expression *analyze_boolean(Sema *sema, const AstExpression *syntax)
{
    return literal_expression(sema->arena,
                              scalar_constant(sema->arena, SCALAR_BOOL, syntax->word.keyword->kind == KEYWORD_TRUE),
                              syntax->range);
}

/* GL_EXT_debug_printf: as in C. `*text` is just after the backslash, and is left on the escape's last character.
 * Returns -1 if there is no such escape. */
static int read_escape(const char **text)
{
    static const char letters[] = "abfnrtv'\"?\\", meanings[] = "\a\b\f\n\r\t\v'\"?\\";
    const char *first = *text + (**text == 'x'), *letter = strchr(letters, **text);
    size_t count = strspn(first, **text == 'x' ? "0123456789abcdefABCDEF" : "01234567");
    if (!count)
        return letter ? meanings[letter - letters] : -1;
    uint32_t base = **text == 'x' ? 16 : 8, value = 0;
    for (size_t i = 0; i < count && (base == 16 || i < 3); i++) {
        *text = first + i;
        value = value * base + (uint32_t)(first[i] <= '9' ? first[i] - '0' : (first[i] | 0x20) - 'a' + 10);
    }
    return (unsigned char)value;
}

static Expression *analyze_string(Sema *sema, const AstExpression *syntax)
{
    if (!require_available(sema->context, FEATURE_strings, syntax->range, "a string"))
        return silent_error(sema, syntax->range);
    char *string = arena_allocate(sema->arena, syntax->word.name->length), *out = string;
    const char *text = syntax->word.name->text + 1;
    for (; *text && *text != '"'; text++) {
        *out = *text;
        if (*text == '\\' && text[1]) {
            text++;
            int character = read_escape(&text);
            if (character < 0)
                return expression_error(sema, syntax->range, "'\\%c' is not an escape", *text);
            *out = (char)character;
        }
        out++;
    }
    if (!*text)
        return expression_error(sema, syntax->range, "this string has no closing quote");
    Expression *expression = new_expression(sema->arena, EXPRESSION_STRING, STRING_TYPE, syntax->range, NULL, 0);
    expression->string = string;
    return expression;
}

/* GL_EXT_nonuniform_qualifier, 5.4.6. */
static Expression *analyze_qualified(Sema *sema, const AstExpression *syntax)
{
    const AstExpression *argument = syntax->call.arguments;
    if (syntax->word.keyword->payload != QUALIFIER_nonuniformEXT)
        return expression_error(sema, syntax->word.range, "'%s' is a qualifier, and cannot be called",
                                syntax->word.name->text);
    if (argument->next)
        return expression_error(sema, argument->next->range, "'nonuniformEXT' takes one argument");
    Expression *operand = analyze_expression(sema, argument);
    if (operand->type == VOID_TYPE || operand->type == STRING_TYPE)
        return expression_error(sema, operand->range, "'nonuniformEXT' needs a value, but this is '%s'",
                                TYPE_NAME(operand->type));
    sema->program->uses_nonuniform = true;
    return NEW_EXPRESSION(EXPRESSION_NONUNIFORM, operand->type, syntax->range, operand);
}

static Expression *analyze_misplaced(Sema *sema, const AstExpression *syntax)
{
    if (syntax->kind == AST_ERROR)
        return silent_error(sema, syntax->range);
    return expression_error(sema, syntax->range, "expected a value, but found a %s",
                            syntax->kind == AST_LIST ? "list" : "type");
}

Expression *analyze_expression(Sema *sema, const AstExpression *syntax)
{
    static ExpressionAnalyzer *const analyzers[] = {
        [AST_ERROR] = analyze_misplaced,   [AST_NAME] = analyze_name,
        [AST_NUMBER] = analyze_number,     [AST_BOOLEAN] = analyze_boolean,
        [AST_STRING] = analyze_string,     [AST_TYPE] = analyze_misplaced,
        [AST_STRUCT] = analyze_misplaced,  [AST_QUALIFIED] = analyze_qualified,
        [AST_CALL] = analyze_call,         [AST_INDEX] = analyze_index,
        [AST_FIELD] = analyze_field,       [AST_PREFIX] = analyze_unary,
        [AST_POSTFIX] = analyze_unary,     [AST_BINARY] = analyze_binary,
        [AST_ASSIGN] = analyze_assignment, [AST_CONDITIONAL] = analyze_conditional,
        [AST_LIST] = analyze_misplaced,    [AST_CAST] = analyze_cast,
    };
    enter_nesting(sema, syntax->range);
    Expression *expression = analyzers[syntax->kind](sema, syntax);
    leave_nesting(sema);
    if (sema->context->index)
        index_expression(sema, syntax, expression);
    return expression;
}

Expression *analyze_value(Sema *sema, const AstExpression *syntax)
{
    Expression *value = analyze_expression(sema, syntax);
    return check_readable(sema, value) ? value : silent_error(sema, value->range);
}

Expression *analyze_tolerated_value(Sema *sema, const AstExpression *syntax)
{
    Expression *value = analyze_expression(sema, syntax);
    return check_tolerated_read(sema, value) ? value : silent_error(sema, value->range);
}

Expression *analyze_condition(Sema *sema, const AstExpression *syntax)
{
    Expression *condition = analyze_tolerated_value(sema, syntax);
    const Type *type = condition->type;
    if (is_error(condition) || type == SCALAR_TYPE(BOOL))
        return condition;
    report_error(sema->context, condition->range, "a condition must be a 'bool', but this is '%s'", TYPE_NAME(type));
    if (condition->kind == EXPRESSION_ASSIGN && condition->operation == TOKEN_ASSIGN)
        report_label(sema->context, "to compare, write '=='");
    else if (type->kind == TYPE_SCALAR || (type->kind == TYPE_VECTOR && type->scalar == SCALAR_BOOL))
        report_label(sema->context,
                     type->kind == TYPE_SCALAR ? "compare it with '!= 0'" : "reduce it with 'any' or 'all'");
    return silent_error(sema, condition->range);
}

static Expression *analyze_argument(Sema *sema, const AstExpression *syntax, bool takes_functions)
{
    const Symbol *symbol = syntax->kind == AST_NAME ? syntax->word.name->symbol : NULL;
    if (!takes_functions || !symbol || symbol->kind != SYMBOL_FUNCTION)
        return analyze_expression(sema, syntax);
    index_name(sema, syntax->word);
    Expression *expression = new_expression(sema->arena, EXPRESSION_FUNCTION, FUNCTION_TYPE, syntax->range, NULL, 0);
    expression->function = symbol->function;
    return expression;
}

Arguments analyze_arguments(Sema *sema, const AstExpression *first, bool takes_functions)
{
    Arguments arguments = {0};
    for (const AstExpression *syntax = first; syntax; syntax = syntax->next)
        arguments.count++;
    Expression **next = arguments.items =
        arena_reserve(sema->context->syntax_arena, arguments.count * sizeof(Expression *));
    for (const AstExpression *syntax = first; syntax; syntax = syntax->next, next++) {
        *next = analyze_argument(sema, syntax, takes_functions);
        arguments.has_error |= is_error(*next);
    }
    return arguments;
}

bool evaluate_integer(Sema *sema, const AstExpression *syntax, const char *what, int64_t least, int64_t most,
                      int64_t *value)
{
    const Expression *expression = analyze_value(sema, syntax);
    if (is_error(expression))
        return false;
    if (expression->constness != CONSTNESS_CONSTANT || !is_integer_scalar(expression->type)) {
        report_error(sema->context, syntax->range, "%s must be a constant integer%s", what,
                     expression->constness == CONSTNESS_SPECIALIZED ? ", and not a specialization constant" : "");
        return false;
    }
    *value = constant_integer(expression->constant, 0);
    if (*value < least || *value > most)
        report_error(sema->context, syntax->range, "%s must be at %s %lld, but is %lld", what,
                     *value < least ? "least" : "most", (long long)(*value < least ? least : most), (long long)*value);
    return *value >= least && *value <= most;
}
