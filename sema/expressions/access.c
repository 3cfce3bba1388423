#include "sema/expressions/access.h"

#include "base/spelling.h"
#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/expression.h"
#include "sema/expressions/lvalue.h"
#include "sema/expressions/operator.h"
#include "sema/folding/fold.h"
#include "sema/interface/builtin_variable.h"
#include "sema/program/access.h"
#include "sema/program/overlay.h"
#include "sema/program/precision.h"
#include "sema/qualifiers/memory.h"
#include "sema/resources/storage.h"

static Expression *select_part(Sema *sema, Expression *access, uint32_t index)
{
    const Constant *whole = access->operands[0]->constant;
    return settle_constness(access, whole ? constant_part(sema->arena, whole, index) : NULL, true);
}

Expression *member_expression(Sema *sema, Expression *base, uint32_t index, Range range)
{
    Member *member = &base->type->structure->members.items[index];
    if (member->builtin &&
        !require_available(sema->context, member->builtin->availability, range, "'%s'", member->name->text))
        return silent_error(sema, range);
    member->is_used = true;
    Expression *access = NEW_EXPRESSION(EXPRESSION_MEMBER, member->type, range, base);
    access->member = index;
    access->precision = precision_of(access);
    return select_part(sema, access, index);
}

static Expression *analyze_member(Sema *sema, Expression *base, const AstExpression *syntax)
{
    const Structure *structure = base->type->structure;
    const Name *name = syntax->word.name;
    const Member *member = find_member(sema, base->type, name);
    if (member)
        return member_expression(sema, base, (uint32_t)(member - structure->members.items), syntax->range);
    bool is_builtin = structure->members.count && structure->members.items[0].builtin;
    if (name->near_syntax_error || (is_builtin && report_unavailable_variable(sema, name, syntax->word.range)))
        return silent_error(sema, syntax->range);
    Suggestion suggestion = start_suggestion(name->text);
    for (uint32_t i = 0; i < structure->members.count && i < 256; i++)
        offer_suggestion(&suggestion, structure->members.items[i].name->text);
    report_error(sema->context, syntax->word.range, "'%s' has no member '%s'", TYPE_NAME(base->type), name->text);
    report_cause(sema->context, CAUSE_NO_MEMBER, name->text);
    report_suggestion(sema->context, suggestion.best);
    return silent_error(sema, syntax->range);
}

static Expression *analyze_swizzle(Sema *sema, Expression *base, const AstExpression *syntax)
{
    static const char letters[] = "xyzwrgbastpq";
    const Name *name = syntax->word.name;
    const Type *type = base->type;
    Range range = syntax->word.range;
    if (strspn(name->text, letters) != name->length || name->length > 4)
        return expression_error(sema, range,
                                "'%s' is not a swizzle of '%s': use one to four of 'xyzw', 'rgba' or 'stpq'",
                                name->text, TYPE_NAME(type));
    if ((type->kind == TYPE_SCALAR &&
         !require_available(sema->context, FEATURE_scalar_swizzle, range, "a swizzle of a scalar")) ||
        (name->length > 1 && !require_arithmetic(sema, type, range)))
        return silent_error(sema, syntax->range);

    Expression *swizzle =
        NEW_EXPRESSION(EXPRESSION_SWIZZLE, vector_type(type->scalar, name->length), syntax->range, base);

    for (uint32_t i = 0; i < name->length; i++) {
        ptrdiff_t letter = strchr(letters, name->text[i]) - letters;
        if (letter / 4 != (strchr(letters, name->text[0]) - letters) / 4)
            return expression_error(sema, range, "the swizzle '%s' mixes letters from 'xyzw', 'rgba' and 'stpq'",
                                    name->text);
        if (letter % 4 >= type->rows)
            return expression_error(sema, range, "'%s' has no component '%c'", TYPE_NAME(type), name->text[i]);
        swizzle->swizzle[i] = (uint8_t)(letter % 4);
    }
    return settle_constness(
        swizzle, base->constant ? fold_swizzle(sema->arena, swizzle->type, base->constant, swizzle->swizzle) : NULL,
        true);
}

static Expression *dereference(Sema *sema, Expression *reference)
{
    Expression *block = NEW_EXPRESSION(EXPRESSION_DEREFERENCE, reference->type->element, reference->range, reference);
    block->qualifiers = referent_qualifiers(reference);
    note_dereference(sema, reference);
    return block;
}

Expression *analyze_field(Sema *sema, const AstExpression *syntax)
{
    Expression *base = analyze_expression(sema, syntax->operand);
    if (base->type->kind == TYPE_REFERENCE && check_tolerated_read(sema, base))
        base = dereference(sema, base);
    else if (is_block_handle(base->type))
        base = handle_rules(base->type->element)->open_handle(sema, base);
    if (is_error(base) || base->type->kind == TYPE_REFERENCE)
        return silent_error(sema, syntax->range);
    if (base->type->kind == TYPE_STRUCT)
        return analyze_member(sema, base, syntax);
    if (strcmp(syntax->word.name->text, "length") == 0)
        return expression_error(sema, syntax->word.range, "'length' is a method: write 'length()'");
    if (base->type->kind == TYPE_SCALAR || base->type->kind == TYPE_VECTOR)
        return analyze_swizzle(sema, base, syntax);
    report_error(sema->context, syntax->word.range, "'%s' has no members, so '.%s' means nothing",
                 TYPE_NAME(base->type), syntax->word.name->text);
    if (base->type->kind == TYPE_MATRIX || base->type->kind == TYPE_ARRAY)
        report_label(sema->context,
                     base->type->kind == TYPE_MATRIX ? "write 'm[column][row]'" : "pick an element with '[...]' first");
    return silent_error(sema, syntax->word.range);
}

static bool is_last_member(const Expression *access)
{
    return access->kind == EXPRESSION_MEMBER && access->member + 1 == part_count(access->operands[0]->type);
}

/* The last member of a buffer, whose length the application decides. */
static bool is_runtime_array(const Expression *array)
{
    SpvStorageClass storage = access_storage_class(array);
    return is_unsized(array->type) && is_last_member(array) &&
           (storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPhysicalStorageBuffer);
}

/* Whether this is an unsized array that extends to the end of an overlay's memory (program/overlay.h). */
static bool is_rest_of_overlay(const Expression *array)
{
    const Variable *overlay = is_unsized(array->type) ? accessed_overlay(array) : NULL;
    return overlay && (array->kind == EXPRESSION_VARIABLE ||
                       (is_overlay_storage(overlay->qualifiers.storage) && is_last_member(array)));
}

static bool check_constant_index(Sema *sema, const Expression *base, const Expression *index)
{
    const Type *type = base->type;
    int64_t value = constant_integer(index->constant, 0);
    /* An array sized by a specialization constant is checked against its default size, but not if the size
     * is an expression. */
    bool has_bound = (type->kind != TYPE_CONTAINER || type->is_counted) && !is_unsized(type) &&
                     !(type->kind == TYPE_ARRAY && type->specialized_length &&
                       type->specialized_length->kind != EXPRESSION_VARIABLE);
    if (value < 0 || (has_bound ? value >= part_count(type) : value >= INT32_MAX && !is_runtime_array(base))) {
        report_error(sema->context, index->range, "the index %lld is out of range for '%s'", (long long)value,
                     TYPE_NAME(type));
        return false;
    }
    if (is_unsized(type) && value >= type->used_length && value < INT32_MAX)
        type->open->used_length = (uint32_t)value + 1;
    return true;
}

/* GLSL 4.60, 4.1.9; GL_EXT_nonuniform_qualifier lets an array of descriptors go without a size. */
static bool check_dynamic_index(Sema *sema, const Expression *base, const Expression *index)
{
    if (base->type->kind == TYPE_ARRAY)
        check_variable_index(sema, base, index->range);

    if (!is_unsized(base->type) || is_runtime_array(base) || is_rest_of_overlay(base))
        return true;
    SpvStorageClass storage = access_storage_class(base);
    if (base->kind == EXPRESSION_VARIABLE &&
        (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
         storage == SpvStorageClassStorageBuffer)) {
        base->variable->is_runtime_sized = true;
        return require_available(sema->context, FEATURE_descriptor_arrays, index->range,
                                 "a variable index into an unsized array of descriptors");
    }
    if (storage == SpvStorageClassUniform && is_last_member(base)) {
        base->operands[0]->type->structure->has_runtime_array = true;
        return require_available(sema->context, FEATURE_unsized_uniform_arrays, index->range,
                                 "a variable index into an unsized array in a uniform block");
    }
    report_error(sema->context, index->range,
                 "an array without a size can only be indexed with a constant: declare its size");
    return false;
}

/* SPIR-V reads every index as signed, so a narrow unsigned one must be widened first. A 'uint' is widened on request
 * (GL_EXT_shader_64bit_indexing, 5.7), where the array can be that long. */
static Expression *widen_index(Sema *sema, const Expression *base, Expression *index)
{
    Scalar scalar = index->type->scalar;
    if (scalar_width(scalar) < 32)
        return convert_to_scalar(sema, index, SCALAR_INT);
    bool may_be_large = index->constness != CONSTNESS_CONSTANT || constant_integer(index->constant, 0) > INT32_MAX;
    return scalar == SCALAR_UINT && sema->program->pragmas.promotes_indices && may_be_large && is_unsized(base->type)
               ? convert_to_scalar(sema, index, SCALAR_UINT64)
               : index;
}

Expression *analyze_index(Sema *sema, const AstExpression *syntax)
{
    Expression *base = analyze_expression(sema, syntax->binary.left);
    if (!syntax->binary.right)
        return is_error(base) ? base : expression_error(sema, syntax->range, "expected an index between '[' and ']'");
    Expression *index = analyze_tolerated_value(sema, syntax->binary.right);
    const Type *type = base->type;
    if (is_error(base) || is_error(index))
        return silent_error(sema, syntax->range);
    if (!is_integer_scalar(index->type))
        return expression_error(sema, index->range, "an index must be an integer, but this is '%s'%s",
                                TYPE_NAME(index->type),
                                index->type->kind == TYPE_SCALAR ? ": put it in 'int(...)'" : "");
    if (type->kind == TYPE_REFERENCE)
        return apply_operator(sema, TOKEN_PLUS, base, index, syntax->range);
    if (scalar_width(index->type->scalar) > 32 &&
        !is_requested(sema->context, FEATURE_wide_indices, index->range.begin))
        return expression_error(
            sema, index->range,
            "an index cannot be '%s': convert it with 'uint(...)', or enable GL_EXT_shader_64bit_indexing",
            TYPE_NAME(index->type));
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_VECTOR && type->kind != TYPE_MATRIX &&
        type->kind != TYPE_CONTAINER)
        return expression_error(sema, syntax->range, "'%s' cannot be indexed", TYPE_NAME(type));
    bool is_constant = index->constness == CONSTNESS_CONSTANT;
    if ((!has_feature(sema, FEATURE_explicit_types, index->range) &&
         !require_arithmetic(sema, index->type, index->range)) ||
        !(is_constant ? check_constant_index : check_dynamic_index)(sema, base, index))
        return silent_error(sema, syntax->range);

    index = widen_index(sema, base, index);
    Expression *access = NEW_EXPRESSION(EXPRESSION_INDEX, part_type(type, 0), syntax->range, base, index);
    access->precision = precision_of(access);
    return is_constant && (type->kind != TYPE_CONTAINER || type->is_counted)
               ? select_part(sema, access, (uint32_t)constant_integer(index->constant, 0))
               : access;
}

static Expression *length_of(Sema *sema, const AstExpression *syntax, Expression *base, Scalar scalar)
{
    const AstExpression *field = syntax->call.callee;
    const Type *type = base->type;
    if (is_runtime_array(base) && access_storage_class(base) == SpvStorageClassPhysicalStorageBuffer)
        return expression_error(sema, syntax->range,
                                "a buffer reference does not know its buffer's size, so this array has no 'length()'");
    if (is_rest_of_overlay(base))
        return expression_error(sema, syntax->range,
                                "a shader does not know %s's size, so this array has no 'length()'",
                                overlay_rules(accessed_overlay(base))->memory_name);
    if (type->kind == TYPE_CONTAINER || is_runtime_array(base)) {
        Expression *length = NEW_EXPRESSION(EXPRESSION_LENGTH, vector_type(scalar, 1), syntax->range, base);
        length->precision = precision_of(length);
        const TypeRules *rules = type_rules(type->rules);
        return rules->length ? rules->length(sema, length) : length;
    }
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_VECTOR && type->kind != TYPE_MATRIX)
        return expression_error(sema, field->word.range, "'%s' has no 'length()'", TYPE_NAME(type));
    if (type->kind == TYPE_ARRAY)
        require_available(sema->context, FEATURE_array_values, field->word.range, "'length()'");
    else
        require_available(sema->context, FEATURE_vector_length, field->word.range, "'length()' of a vector or matrix");
    if (is_unsized(type))
        return expression_error(sema, syntax->range, "this array has no size yet, so it has no 'length()'");
    if (type->kind == TYPE_ARRAY && type->specialized_length)
        return convert_to_scalar(sema, (Expression *)type->specialized_length, scalar);
    return literal_expression(sema->arena, scalar_constant(sema->arena, scalar, part_count(type)), syntax->range);
}

Expression *analyze_method(Sema *sema, const AstExpression *syntax)
{
    AstWord method = syntax->call.callee->word;
    Expression *base = analyze_expression(sema, syntax->call.callee->operand);
    bool is_wide = strcmp(method.name->text, "length64") == 0;
    if (is_error(base))
        return base;
    if (!is_wide && strcmp(method.name->text, "length") != 0)
        return expression_error(sema, method.range, "unknown method '%s': %s", method.name->text,
                                base->type->kind == TYPE_IMAGE
                                    ? "call a function, such as 'texture', 'texelFetch' or 'textureSize'"
                                    : "GLSL has only 'length()'");
    if (syntax->call.arguments)
        return expression_error(sema, syntax->call.arguments->range, "the method '%s' takes no arguments",
                                method.name->text);
    if (is_wide && !require_available(sema->context, FEATURE_wide_indices, method.range, "'length64()'"))
        return silent_error(sema, syntax->range);
    return length_of(sema, syntax, base, is_wide ? SCALAR_INT64 : SCALAR_INT);
}
