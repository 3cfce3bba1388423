#include "sema/expressions/operator.h"

#include "sema/analyzer/rules.h"
#include "sema/expressions/address.h"
#include "sema/expressions/constructor.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/expression.h"
#include "sema/expressions/lvalue.h"
#include "sema/expressions/mismatch.h"
#include "sema/folding/fold.h"
#include "sema/program/operation.h"
#include "sema/program/precision.h"

static bool is_equality(TokenKind operation)
{
    return operation == TOKEN_EQUAL || operation == TOKEN_NOT_EQUAL;
}

/* Relational and logical operators, which take only scalars. */
static bool is_scalar_test(TokenKind operation)
{
    return operation >= TOKEN_LESS && operation <= TOKEN_LOGICAL_XOR && !is_equality(operation);
}

bool check_copyable(Sema *sema, const Type *type, Range range, const char *action)
{
    const char *reason = type == VOID_TYPE || type == STRING_TYPE || type == FUNCTION_TYPE ? "it is not a value"
                         : type->contains & CONTAINS_OPAQUE  ? "it is or holds an opaque handle"
                         : type->contains & CONTAINS_UNSIZED ? "an array in it has no size"
                         : type->contains & CONTAINS_SPECIALIZED_SIZE
                             ? "an array in it is sized by a specialization constant"
                         : type->kind == TYPE_STRUCT && type->structure->is_block ? "it is a block"
                                                                                  : NULL;
    if (reason)
        report_error(sema->context, range, "cannot %s '%s': %s", action, TYPE_NAME(type), reason);
    else if (type->contains & CONTAINS_ARRAY && (type->kind == TYPE_ARRAY || is_es(sema->context)) &&
             !require_available(sema->context, FEATURE_array_values, range, "using an array as a whole"))
        return false;
    return !reason && (has_numeric_rules(type) || require_arithmetic(sema, type, range));
}

/* GLSL 4.60, 5.9 and 5.10: the shape of an arithmetic result, or NULL. */
static const Type *arithmetic_shape(TokenKind operation, const Type *left, const Type *right)
{
    if (left->kind == TYPE_SCALAR || right->kind == TYPE_SCALAR)
        return left->kind == TYPE_SCALAR ? right : left;
    if (operation != TOKEN_STAR || (left->kind != TYPE_MATRIX && right->kind != TYPE_MATRIX))
        return left == right ? left : NULL;
    if (left->kind == TYPE_VECTOR)
        return left->rows == right->rows ? vector_type(left->scalar, right->columns) : NULL;
    return left->columns == right->rows ? numeric_type(left->scalar, right->columns, left->rows) : NULL;
}

static bool needs_integers(TokenKind operation)
{
    return operation == TOKEN_PERCENT || operation == TOKEN_TILDE || operation == TOKEN_AMPERSAND ||
           operation == TOKEN_BAR || operation == TOKEN_CARET || is_shift(operation);
}

static bool require_operator(Sema *sema, TokenKind operation, Range range)
{
    return !needs_integers(operation) ||
           require_available(sema->context, FEATURE_integer_operators, range, "'%s'", punctuator_spelling(operation));
}

static const Type *type_numeric(Sema *sema, Operands *operands)
{
    TokenKind operation = operands->operation;
    const Type *left = operands->left->type, *right = operands->right->type;
    if (is_shift(operation))
        return is_integer(left->scalar) && is_integer(right->scalar) &&
                       (right->kind == TYPE_SCALAR || have_same_shape(left, right))
                   ? left
                   : NULL;
    const Type *common = common_scalar_type(sema, left, right, operands->range);
    if (!common || !componentwise_opcode(operation, common->scalar) ||
        (left->contains | right->contains) & CONTAINS_MICROSCALING)
        return NULL;
    left = with_scalar(left, common->scalar);
    right = with_scalar(right, common->scalar);
    const Type *result = is_equality(operation)      ? (left == right ? SCALAR_TYPE(BOOL) : NULL)
                         : is_scalar_test(operation) ? (left == common && right == common ? SCALAR_TYPE(BOOL) : NULL)
                                                     : arithmetic_shape(operation, left, right);
    if (result) {
        operands->left = convert_to_scalar(sema, operands->left, common->scalar);
        operands->right = convert_to_scalar(sema, operands->right, common->scalar);
    }
    return result;
}

/* GL_EXT_buffer_reference2: a reference plus or minus a count, and the count between two references. */
static const Type *type_reference(Sema *sema, Operands *operands)
{
    bool reference_first = operands->left->type->kind == TYPE_REFERENCE;
    Expression **other = reference_first ? &operands->right : &operands->left;
    const Type *reference = (reference_first ? operands->left : operands->right)->type;
    bool subtracts = operands->operation == TOKEN_MINUS && reference_first;
    bool is_distance = subtracts && (*other)->type == reference;
    if (!is_distance && !((subtracts || operands->operation == TOKEN_PLUS) && is_integer_scalar((*other)->type)))
        return NULL;
    if (!require_available(sema->context, FEATURE_reference_arithmetic, operands->range,
                           "arithmetic on a buffer reference"))
        return ERROR_TYPE;
    if (reference->element->contains & CONTAINS_UNSIZED || !part_count(reference->element))
        return expression_error(sema, operands->range, "'%s' has no fixed size, so its references allow no arithmetic",
                                TYPE_NAME(reference))
            ->type;
    if (is_distance)
        return SCALAR_TYPE(INT64);
    *other = convert_to_scalar(sema, *other, SCALAR_INT64);
    return reference;
}

/* The result's type; the error type if the operator does not apply. */
static const Type *type_binary(Sema *sema, Operands *operands, bool needs_arithmetic)
{
    const Type *left = operands->left->type, *right = operands->right->type, *result = NULL;
    if (left->kind == TYPE_ERROR || right->kind == TYPE_ERROR ||
        !require_operator(sema, operands->operation, operands->range))
        return ERROR_TYPE;
    const TypeRules *rules = type_rules((left->kind == TYPE_CONTAINER ? left : right)->rules);
    if (has_numeric_rules(left) && has_numeric_rules(right))
        result = type_numeric(sema, operands);
    else if (left->kind == TYPE_CONTAINER || right->kind == TYPE_CONTAINER)
        result = rules->type_binary ? rules->type_binary(sema, operands) : NULL;
    else if (left->kind == TYPE_REFERENCE || right->kind == TYPE_REFERENCE)
        result = type_reference(sema, operands);
    else if (is_equality(operands->operation) && is_same_type(left, right) &&
             !(left->kind == TYPE_IMAGE && left->element) &&
             !(left->contains & (CONTAINS_REFERENCE | CONTAINS_GENERIC | CONTAINS_INERT_FLOAT)))
        result = check_copyable(sema, left, operands->range, "compare") ? SCALAR_TYPE(BOOL) : ERROR_TYPE;
    /* A storage-only operand is allowed if it has been converted to the other's type. */
    if (result == ERROR_TYPE ||
        (needs_arithmetic && (!require_arithmetic(sema, operands->left->type, operands->left->range) ||
                              !require_arithmetic(sema, operands->right->type, operands->right->range))))
        return ERROR_TYPE;
    if (!result)
        report_mismatch(sema, operands);
    return result ? result : ERROR_TYPE;
}

static Expression *combine(Sema *sema, Operands operands, Range range)
{
    TokenKind operation = operands.operation;
    if (operation == TOKEN_COMMA) {
        const Type *last = operands.right->type;
        /* SPIR-V needs a handle to come straight from its variable, so a left operand without effects is dropped. */
        if (last->contains & CONTAINS_OPAQUE && !sema->context->options.pedantic &&
            (operands.left->kind == EXPRESSION_VARIABLE || operands.left->constness))
            return operands.right;
        bool is_tolerated =
            last->kind == TYPE_IMAGE && last->image.role != IMAGE_STORAGE && !sema->context->options.pedantic;
        if ((last->contains & CONTAINS_OPAQUE && !is_tolerated) ||
            (last->kind == TYPE_STRUCT && last->structure->is_block) || last->contains & CONTAINS_UNSIZED)
            return expression_error(sema, operands.right->range, "',' cannot yield '%s'", TYPE_NAME(last));
        if (operands.left->constness == CONSTNESS_CONSTANT && operands.right->constness == CONSTNESS_CONSTANT &&
            has_feature(sema, FEATURE_constant_sequences, range))
            return literal_expression(sema->arena, operands.right->constant, range);
        Expression *sequence =
            NEW_EXPRESSION(EXPRESSION_SEQUENCE, operands.right->type, range, operands.left, operands.right);
        sequence->precision = precision_of(sequence);
        return sequence;
    }
    const Type *type = type_binary(sema, &operands, true), *left = operands.left->type, *right = operands.right->type;
    if (type->kind == TYPE_ERROR)
        return silent_error(sema, range);
    const Constant *distance = left->kind == TYPE_REFERENCE && left == right
                                   ? fold_reference_distance(sema, operands.left, operands.right)
                                   : NULL;
    if (distance)
        return literal_expression(sema->arena, distance, range);
    bool short_circuits = operation == TOKEN_LOGICAL_AND || operation == TOKEN_LOGICAL_OR;
    Expression *result = NEW_EXPRESSION(short_circuits ? EXPRESSION_LOGICAL : EXPRESSION_BINARY, type, range,
                                        operands.left, operands.right);
    result->operation = (uint8_t)operation;
    if (is_shift(operation))
        result->precision = precision_of(result);

    const Constant **values = operand_constants(sema->arena, result), *folded = NULL;
    if (values && is_equality(operation))
        folded = scalar_constant(sema->arena, SCALAR_BOOL,
                                 are_equal_constants(sema->arena, values[0], values[1]) == (operation == TOKEN_EQUAL));
    else if (values)
        folded = fold_operation(sema->arena, binary_opcode(operation, left, right), type, values, 2);
    return settle_constness(result, folded, is_numeric(left) && is_numeric(right) && !is_float(left->scalar));
}

Expression *apply_operator(Sema *sema, TokenKind operation, Expression *left, Expression *right, Range range)
{
    return combine(sema, (Operands){operation, left, right, range}, range);
}

/* A chain such as a + b + c is a left-deep tree as deep as it is long, so it is walked in a loop, not by recursion. */
Expression *analyze_binary(Sema *sema, const AstExpression *syntax)
{
    uint32_t base = sema->pending_operators.count;
    for (; syntax->kind == AST_BINARY; syntax = syntax->binary.left)
        PUSH(sema->arena, &sema->pending_operators, syntax);
    Expression *left =
        (LAST(&sema->pending_operators)->operation == TOKEN_COMMA ? analyze_expression : analyze_value)(sema, syntax);
    while (sema->pending_operators.count > base) {
        syntax = sema->pending_operators.items[--sema->pending_operators.count];
        /* glslc does not count the right operand of '&&' and '||' as conditional, so only -pedantic does. */
        bool may_be_skipped = sema->context->options.pedantic &&
                              (syntax->operation == TOKEN_LOGICAL_AND || syntax->operation == TOKEN_LOGICAL_OR);
        sema->branch_depth += may_be_skipped;
        Expression *right =
            (syntax->operation == TOKEN_COMMA ? analyze_tolerated_value : analyze_value)(sema, syntax->binary.right);
        sema->branch_depth -= may_be_skipped;
        left = combine(sema, (Operands){syntax->operation, left, right, syntax->word.range}, syntax->range);
    }
    return left;
}

static Expression *assign(Sema *sema, ExpressionKind kind, Operands operands, Range range)
{
    Expression *target = operands.left;
    if (is_error(target) || !check_writable(sema, target) || is_error(operands.right) ||
        (operands.operation != TOKEN_ASSIGN && !check_tolerated_read(sema, target)))
        return silent_error(sema, range);
    if (operands.operation == TOKEN_ASSIGN) {
        if (!check_copyable(sema, target->type, target->range, "assign"))
            return silent_error(sema, range);
        operands.right = convert_implicitly(sema, operands.right, target->type, "assign");
    } else {
        /* glslc lets 'a += b' compute with types that are only for storage. */
        const Type *result = type_binary(sema, &operands, sema->context->options.pedantic);
        if (result->kind == TYPE_ERROR)
            return silent_error(sema, range);
        if (result != target->type)
            return expression_error(sema, operands.range, "'%s=' gives '%s' here, which cannot be assigned to '%s'",
                                    punctuator_spelling(operands.operation), TYPE_NAME(result),
                                    TYPE_NAME(target->type));
    }
    Expression *assignment =
        NEW_EXPRESSION(kind, is_error(operands.right) ? ERROR_TYPE : target->type, range, target, operands.right);
    assignment->operation = (uint8_t)operands.operation;
    return assignment;
}

Expression *analyze_assignment(Sema *sema, const AstExpression *syntax)
{
    TokenKind operation = syntax->operation == TOKEN_ASSIGN ? TOKEN_ASSIGN : assigned_operator(syntax->operation);
    Expression *target = analyze_expression(sema, syntax->binary.left);
    Expression *value = analyze_value(sema, syntax->binary.right);
    return assign(sema, EXPRESSION_ASSIGN, (Operands){operation, target, value, syntax->word.range}, syntax->range);
}

Expression *analyze_unary(Sema *sema, const AstExpression *syntax)
{
    TokenKind operation = syntax->operation;
    Expression *operand = analyze_value(sema, syntax->operand);
    const Type *type = operand->type;
    if (is_error(operand) || !require_arithmetic(sema, type, syntax->range) ||
        !require_operator(sema, operation, syntax->range))
        return silent_error(sema, syntax->range);
    bool steps = operation == TOKEN_INCREMENT || operation == TOKEN_DECREMENT;
    SpvOp opcode = unary_opcode(steps || operation == TOKEN_PLUS ? TOKEN_MINUS : operation, type->scalar);
    bool signs_container = type->kind == TYPE_CONTAINER && (operation == TOKEN_MINUS || operation == TOKEN_PLUS);
    bool is_negatable = type->kind == TYPE_SCALAR || (type->traits & TRAIT_numeric && !sema->context->options.pedantic);
    bool keeps_bools = operation == TOKEN_PLUS && type->scalar == SCALAR_BOOL && !sema->context->options.pedantic;
    if ((!opcode && !keeps_bools) || !(is_numeric(type) || is_vector_container(type) || signs_container) ||
        (operation == TOKEN_BANG && !is_negatable))
        return report_unary_mismatch(sema, operation, type, syntax->range);
    if (steps) {
        Expression *one =
            literal_expression(sema->arena, uniform_constant(sema->arena, component_type(type), 1), syntax->range);
        if (is_vector_container(type))
            one = assemble_parts(sema, type, (Arguments){&one, 1, false}, syntax->range);
        return assign(sema, syntax->kind == AST_POSTFIX ? EXPRESSION_POST_ASSIGN : EXPRESSION_ASSIGN,
                      (Operands){operation == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS, operand, one, syntax->range},
                      syntax->range);
    }
    Expression *result = NEW_EXPRESSION(EXPRESSION_UNARY, type, syntax->range, operand);
    result->operation = (uint8_t)operation;
    const Constant *folded = operand->constant;
    if (folded && operation != TOKEN_PLUS)
        folded = fold_operation(sema->arena, opcode, type, &operand->constant, 1);
    return settle_constness(result, folded, is_numeric(type) && !is_float(type->scalar));
}

static Expression *select_between(Sema *sema, Expression *condition, Expression *first, Expression *second, Range range)
{
    const Type *type = first->type;
    Expression *result = NEW_EXPRESSION(EXPRESSION_CONDITIONAL, type, range, condition, first, second);
    const Constant *folded =
        operand_constants(sema->arena, result) ? (condition->constant->bits[0] ? first : second)->constant : NULL;
    return settle_constness(result, folded, type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR);
}

Expression *analyze_conditional(Sema *sema, const AstExpression *syntax)
{
    Range range = syntax->range;
    Expression *condition = analyze_condition(sema, syntax->conditional.condition);
    sema->branch_depth++;
    Expression *first = analyze_value(sema, syntax->conditional.results);
    Expression *second = analyze_value(sema, syntax->conditional.results->next);
    sema->branch_depth--;
    if (is_error(condition) || is_error(first) || is_error(second))
        return silent_error(sema, range);
    const Type *type = type_converts(sema, first->type, second->type, range) ? second->type : first->type;
    if (!type_converts(sema, second->type, type, range))
        return expression_error(sema, range,
                                "the two results of '?:' are '%s' and '%s', and neither converts to the other",
                                TYPE_NAME(first->type), TYPE_NAME(second->type));
    if (type != VOID_TYPE && !check_copyable(sema, type, range, "select"))
        return silent_error(sema, range);
    if (!have_same_shape(first->type, second->type))
        return select_between(sema, condition, first, second, range);
    Scalar working = working_scalar(sema, type->scalar, range);
    first = convert_to_scalar(sema, first, working);
    second = convert_to_scalar(sema, second, working);
    return convert_to_scalar(sema, select_between(sema, condition, first, second, range), type->scalar);
}
