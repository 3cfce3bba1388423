#include "sema/declarations/type_syntax.h"

#include "sema/analyzer/indexing.h"
#include "sema/analyzer/recursion.h"
#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"
#include "sema/declarations/structure.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/undeclared.h"
#include "sema/interface/builtin_variable.h"
#include "sema/resources/bindless.h"

static const Type *analyze_array(Sema *sema, const Type *element, const AstExpression *size_syntax, Range range)
{
    if (element->kind == TYPE_ARRAY &&
        !require_available(sema->context, FEATURE_arrays_of_arrays, range, "an array of arrays"))
        return ERROR_TYPE;
    if (element == VOID_TYPE)
        return expression_error(sema, range, "there are no arrays of 'void'")->type;
    if (!size_syntax)
        return unsized_array_type(sema->types, element, range);
    const Expression *size = analyze_value(sema, size_syntax);
    if (is_error(size))
        return ERROR_TYPE;
    if (!is_integer_scalar(size->type))
        return expression_error(sema, size->range, "an array's size must be an integer, but this is '%s'",
                                TYPE_NAME(size->type))
            ->type;
    if (!size->constant)
        return expression_error(sema, size->range, "an array's size must be a constant expression")->type;
    int64_t length = constant_integer(size->constant, 0);
    bool is_specialized = size->constness == CONSTNESS_SPECIALIZED;
    /* A size computed from specialization constants need not be in range for their default values. */
    bool is_computed = is_specialized && !(size->kind == EXPRESSION_VARIABLE && has_constant_id(size->variable));
    if (!is_computed && (length < 1 || length > INT32_MAX))
        return expression_error(sema, size->range, "an array's size must be positive and below 2^31, but is %lld",
                                (long long)length)
            ->type;
    return array_type(sema->types, element, length < 1 || length > INT32_MAX ? 1 : (uint32_t)length,
                      is_specialized ? size : NULL, range);
}

const Type *apply_dimensions(Sema *sema, const Type *type, const AstDimension *dimensions)
{
    if (!dimensions) /* in 'float[] a, b', each variable needs an unsized type of its own */
        return is_unsized(type) ? unsized_array_type(sema->types, type->element, NO_RANGE) : type;
    enter_nesting(sema, dimensions->range);
    const Type *element = apply_dimensions(sema, type, dimensions->next);
    leave_nesting(sema);
    return analyze_array(sema, element, dimensions->size, dimensions->range);
}

static const Type *analyze_named_type(Sema *sema, AstWord word)
{
    const Symbol *symbol = find_symbol(sema, word.name, word.range);
    index_name(sema, word);
    if (symbol && symbol->kind == SYMBOL_TYPE)
        return symbol->type;
    if (!symbol) {
        report_undeclared(sema, word.name, word.range, "type");
    } else if (symbol->kind != SYMBOL_ERROR) {
        report_error(sema->context, word.range, "'%s' is not a type here", word.name->text);
        report_note(sema->context, symbol->range, "it is declared as something else here");
    }
    return ERROR_TYPE;
}

static const Type *analyze_element_type(Sema *sema, const AstExpression *syntax)
{
    if (syntax->kind == AST_STRUCT)
        return analyze_struct(sema, syntax);
    if (syntax->kind == AST_NAME && !syntax->parenthesized)
        return analyze_named_type(sema, syntax->word);
    if (syntax->kind != AST_TYPE || syntax->parenthesized)
        return expression_error(sema, syntax->range, "expected a type or a semicolon: a name follows this expression")
            ->type;
    const Type *type = &builtin_types[syntax->word.keyword->payload];
    if (!require_available(sema->context, syntax->word.keyword->availability, syntax->word.range, "'%s'",
                           syntax->word.name->text))
        return ERROR_TYPE;
    if (type->kind == TYPE_IMAGE && has_feature(sema, FEATURE_bindless, syntax->range))
        return bindless_type(sema, type);
    return type->rules ? type_rules(type->rules)->instantiate(sema, type, syntax) : type;
}

const Type *analyze_type(Sema *sema, const AstExpression *syntax)
{
    /* In 'float[2][3]' the parser's outermost node is the innermost dimension. */
    const AstExpression *element = syntax;
    while (element->kind == AST_INDEX)
        element = element->binary.left;
    enter_nesting(sema, syntax->range);
    const Type *type = analyze_element_type(sema, element);
    if (syntax != element && !is_es(sema->context) &&
        !require_available(sema->context, FEATURE_array_values, syntax->range, "a size after a type's name"))
        type = ERROR_TYPE;
    for (; syntax != element; syntax = syntax->binary.left)
        type = analyze_array(sema, type, syntax->binary.right, syntax->range);
    leave_nesting(sema);
    return type;
}

/* A conversion between int and uint, or a constructor that changes nothing. */
static bool keeps_bits(const Expression *value)
{
    return (value->kind == EXPRESSION_CONVERT || value->kind == EXPRESSION_CONSTRUCT) &&
           is_integer_scalar(value->operands[0]->type) && scalar_width(value->operands[0]->type->scalar) == 32;
}

const Expression *generic_integer(Sema *sema, Expression *value, const char *what, int64_t least, int64_t most)
{
    if (is_error(value))
        return NULL;
    if (!value->constant || !is_integer_scalar(value->type)) {
        report_error(sema->context, value->range, "the %s must be a constant integer", what);
        return NULL;
    }
    int64_t number = constant_integer(value->constant, 0);
    if (value->constness == CONSTNESS_CONSTANT && (number < least || number > most)) {
        report_error(sema->context, value->range, "the %s must be from %lld to %lld, but is %lld", what,
                     (long long)least, (long long)most, (long long)number);
        return NULL;
    }
    value = convert_to_scalar(sema, value, SCALAR_UINT);
    while (value->constness == CONSTNESS_SPECIALIZED && keeps_bits(value))
        value = value->operands[0];
    return value;
}

const Type *generic_component(Sema *sema, const AstExpression *syntax)
{
    const AstExpression *first = syntax->call.arguments;
    return first && (is_type_syntax(first) || first->kind == AST_NAME) ? analyze_type(sema, first) : VOID_TYPE;
}

bool read_scalar_and_count(Sema *sema, const AstExpression *syntax, const char *what, int64_t most,
                           TypeArgument *arguments)
{
    const char *name = syntax->word.name->text;
    const AstExpression *first = syntax->call.arguments;
    if (!first || !first->next || first->next->next) {
        report_error(sema->context, syntax->range, "'%s' takes two arguments: <type, %s>", name, what);
        return false;
    }
    const Type *component = arguments[0].type = generic_component(sema, syntax);
    if (component->kind != TYPE_SCALAR && component->kind != TYPE_ERROR)
        report_error(sema->context, first->range, "the first argument of '%s' must be a scalar type, such as 'float'",
                     name);
    arguments[1].value = generic_integer(sema, analyze_value(sema, first->next), what, 1, most);
    return component->kind == TYPE_SCALAR && arguments[1].value;
}
