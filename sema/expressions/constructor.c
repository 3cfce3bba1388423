#include "sema/expressions/constructor.h"

#include "lexer/foreign_words.h"
#include "sema/analyzer/rules.h"
#include "sema/expressions/address.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/lvalue.h"
#include "sema/expressions/operator.h"
#include "sema/folding/fold.h"
#include "sema/resources/bindless.h"

Expression *assemble_parts(Sema *sema, const Type *type, Arguments arguments, Range range)
{
    bool is_specializable = true;
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (is_error(arguments.items[i]))
            return silent_error(sema, range);
        const Type *part = arguments.items[i]->type;
        is_specializable &=
            type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT || has_known_components(part) || part == type;
    }
    Expression *result =
        new_expression(sema->arena, EXPRESSION_CONSTRUCT, type, range, arguments.items, arguments.count);
    bool has_constants = type->kind == TYPE_CONTAINER ? type->is_counted : !(type->contains & CONTAINS_GENERIC);
    const Constant **values = has_constants ? operand_constants(sema->arena, result) : NULL;
    return settle_constness(result, values ? fold_constructor(sema->arena, type, values, arguments.count) : NULL,
                            is_specializable);
}

/* Whether the argument can supply components. A cooperative vector can supply them only to another vector. */
static bool gives_components(const Sema *sema, const Type *type, const Expression *argument)
{
    const Type *from = argument->type;
    if (!is_vector_container(from) || has_numeric_rules(from))
        return has_numeric_rules(from);
    return is_vector_container(type) ||
           (type->kind == TYPE_VECTOR && has_feature(sema, FEATURE_vectors_from_containers, argument->range));
}

/* Whether this converts a vector container to another where a length is specialized, so the lengths
 * cannot be checked. */
static bool is_recast(const Type *type, Arguments arguments)
{
    const Type *from = arguments.items[0]->type;
    return arguments.count == 1 && is_vector_container(type) && is_vector_container(from) &&
           !(type->is_counted && from->is_counted);
}

static bool check_components(Sema *sema, const Type *type, Arguments arguments, Range range)
{
    uint32_t given = 0;
    for (uint32_t i = 0; i < arguments.count; i++) {
        const Expression *argument = arguments.items[i];
        const char *problem = !gives_components(sema, type, argument)
                                  ? (is_vector_container(argument->type)
                                         ? "a cooperative vector makes only another vector: index it instead"
                                         : "it is not a scalar, vector or matrix")
                              : given >= type->scalar_count ? "the arguments before it already give every component"
                              : type->kind == TYPE_MATRIX && argument->type->kind == TYPE_MATRIX && arguments.count > 1
                                  ? "a matrix must be a matrix's only argument"
                                  : NULL;
        if (problem) {
            report_error(sema->context, argument->range, "cannot construct '%s' with this '%s': %s", TYPE_NAME(type),
                         TYPE_NAME(argument->type), problem);
            return false;
        }
        given += argument->type->scalar_count;
    }
    TypeKind first = arguments.items[0]->type->kind;
    bool fills_itself = (given == 1 && first == TYPE_SCALAR) || (type->kind == TYPE_MATRIX && first == TYPE_MATRIX);
    if (given < type->scalar_count && !fills_itself)
        report_error(sema->context, range, "'%s' needs %u components, but is given %u", TYPE_NAME(type),
                     type->scalar_count, given);
    return given >= type->scalar_count || fills_itself;
}

/* Integer and bool matrices do not exist, so a matrix is taken apart before its components are converted. */
static Expression *convert_components(Sema *sema, Expression *argument, const Type *type)
{
    const Type *from = argument->type;
    if (from->kind == TYPE_MATRIX && type->kind != TYPE_MATRIX &&
        !(is_vector_container(type) && is_float(type->scalar))) {
        uint32_t count = from->scalar_count < type->scalar_count ? from->scalar_count : type->scalar_count;
        if (count > 4)
            return expression_error(sema, argument->range, "cannot convert '%s' to '%s': make a vector of floats first",
                                    TYPE_NAME(from), TYPE_NAME(type));
        argument =
            assemble_parts(sema, vector_type(from->scalar, count), (Arguments){&argument, 1, false}, argument->range);
    }
    return convert_to_scalar(sema, argument, type->scalar);
}

/* GL_EXT_shader_16bit_storage and GL_EXT_shader_8bit_storage: a storage-only value converts to an arithmetic type only
 * of its own kind, float to float or integer to integer. */
static bool check_storage_conversion(Sema *sema, const Expression *argument, const Type *type)
{
    Scalar from = argument->type->scalar, to = type->scalar;
    if (from != SCALAR_BOOL && to != SCALAR_BOOL &&
        (is_float(from) == is_float(to) || !has_arithmetic(sema, type, argument->range)))
        return true;
    return require_arithmetic(sema, argument->type, argument->range) && require_arithmetic(sema, type, argument->range);
}

bool check_explicit_conversion(Sema *sema, const Type *from, const Type *to, Range range)
{
    if (from->kind == TYPE_CONTAINER && from->rules == to->rules && type_rules(to->rules)->check_conversion)
        return type_rules(to->rules)->check_conversion(sema, from, to, range);
    Scalar other = from->scalar == SCALAR_BOOL ? to->scalar : to->scalar == SCALAR_BOOL ? from->scalar : SCALAR_BOOL;
    if (!is_float(other) || other >= SCALAR_FLOAT16)
        return true;
    report_error(sema->context, range, "cannot convert '%s' to '%s'", TYPE_NAME(from), TYPE_NAME(to));
    report_label(sema->context, "convert it to 'float' first");
    return false;
}

/* GL_EXT_ocp_microscaling_types, 5.4.1: except in constants, these types convert only to ordinary floats, and nothing
 * converts to them. */
static bool check_microscaling_conversion(Sema *sema, const Expression *argument, const Type *type)
{
    Scalar from = argument->type->scalar, to = type->scalar;
    if (from == to || argument->constness == CONSTNESS_CONSTANT ||
        !(is_microscaling(to) || (is_microscaling(from) && !is_float(to))))
        return true;
    report_error(sema->context, argument->range, "cannot convert '%s' to '%s'", TYPE_NAME(argument->type),
                 TYPE_NAME(type));
    report_label(sema->context, is_microscaling(to) ? "only a constant converts to this type: make it from its bits"
                                                    : "convert it to 'float' first");
    return false;
}

Expression *construct_numeric(Sema *sema, const Type *type, Arguments arguments, Range range)
{
    if (!is_recast(type, arguments) && !check_components(sema, type, arguments, range))
        return silent_error(sema, range);
    const Type *working = with_scalar(type, working_scalar(sema, type->scalar, range));
    const Type *first = arguments.items[0]->type;
    if (arguments.count == 1 && first->scalar != SCALAR_BOOL && with_scalar(first, type->scalar) == type)
        working = type;
    /* glslc makes a storage-only type from bools, if they are the only argument. */
    bool is_tolerated = arguments.count == 1 && first->scalar == SCALAR_BOOL && !sema->context->options.pedantic;
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (!(is_tolerated || check_storage_conversion(sema, arguments.items[i], type)) ||
            !check_explicit_conversion(sema, arguments.items[i]->type, type, arguments.items[i]->range) ||
            !check_microscaling_conversion(sema, arguments.items[i], type))
            return silent_error(sema, range);
        arguments.items[i] = convert_components(sema, arguments.items[i], working);
    }
    Expression *whole = assemble_parts(sema, working, arguments, range);
    return is_error(whole) ? whole : convert_to_scalar(sema, whole, type->scalar);
}

/* Gives each unsized dimension the length that `count` elements of the type `element` have. */
static const Type *infer_array_type(Sema *sema, const Type *type, uint32_t count, const Type *element, Range range)
{
    const Type *inner = type->element;
    if (inner->kind == TYPE_ARRAY && inner->contains & CONTAINS_UNSIZED && element->kind == TYPE_ARRAY &&
        element->length)
        inner = infer_array_type(sema, inner, element->length, element->element, range);
    return array_type(sema->types, inner, type->length ? type->length : count, type->specialized_length, range);
}

/* One argument for each element, member, column or component. */
static Expression *construct_from_parts(Sema *sema, const Type *type, Arguments arguments, Range range)
{
    if (type->kind == TYPE_ARRAY)
        type = infer_array_type(sema, type, arguments.count, arguments.items[0]->type, range);
    if (!check_copyable(sema, type, range, "construct"))
        return silent_error(sema, range);
    if (arguments.count != part_count(type))
        return expression_error(sema, range, "'%s' needs %u value%s, but is given %u", TYPE_NAME(type),
                                part_count(type), part_count(type) == 1 ? "" : "s", arguments.count);
    for (uint32_t i = 0; i < arguments.count; i++)
        arguments.items[i] = convert_implicitly(sema, arguments.items[i], part_type(type, i), "use");
    return assemble_parts(sema, type, arguments, range);
}

static bool has_same_shape(ImageTraits a, ImageTraits b)
{
    return a.dimension == b.dimension && a.arrayed == b.arrayed && a.multisampled == b.multisampled;
}

/* GL_KHR_vulkan_glsl, 5.4.5. */
static Expression *construct_sampler(Sema *sema, const Type *type, Arguments arguments, Range range)
{
    const Type *texture = arguments.items[0]->type;
    if (arguments.count != 2 || arguments.items[1]->type->opcode != SpvOpTypeSampler || texture->kind != TYPE_IMAGE ||
        texture->image.role != IMAGE_TEXTURE)
        return expression_error(sema, range, "'%s' is constructed from a texture and a sampler", TYPE_NAME(type));
    if (texture->scalar != type->scalar || !has_same_shape(texture->image, type->image))
        return expression_error(sema, arguments.items[0]->range,
                                "cannot construct '%s' from '%s': their shapes or texel types differ", TYPE_NAME(type),
                                TYPE_NAME(texture));
    if (strcmp(TYPE_NAME(arguments.items[1]->type), "samplerShadow") == 0 &&
        arguments.items[0]->kind == EXPRESSION_VARIABLE)
        arguments.items[0]->variable->is_compared = true;
    return new_expression(sema->arena, EXPRESSION_CONSTRUCT, type, range, arguments.items, 2);
}

Expression *construct(Sema *sema, const Type *type, Arguments arguments, Range range)
{
    for (uint32_t i = 0; i < arguments.count; i++)
        arguments.has_error |=
            !(arguments.count == 1 ? check_readable : check_tolerated_read)(sema, arguments.items[i]);
    if (arguments.has_error || type->kind == TYPE_ERROR)
        return silent_error(sema, range);
    if (!arguments.count)
        return expression_error(sema, range, "the constructor of '%s' needs arguments", TYPE_NAME(type));
    Expression *address = arguments.count == 1 ? convert_address(sema, arguments.items[0], type, range) : NULL;
    address = address || arguments.count != 1 ? address : convert_handle(sema, arguments.items[0], type, range);
    if (address)
        return address;
    if (type->kind == TYPE_MATRIX && arguments.items[0]->type->kind == TYPE_MATRIX)
        require_available(sema->context, FEATURE_matrix_from_matrix, range, "constructing a matrix from a matrix");
    if (is_numeric(type))
        return construct_numeric(sema, type, arguments, range);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT)
        return construct_from_parts(sema, type, arguments, range);
    if (type->kind == TYPE_CONTAINER)
        return type_rules(type->rules)->construct(sema, type, arguments, range);
    if (type->kind == TYPE_IMAGE && type->image.role == IMAGE_COMBINED)
        return construct_sampler(sema, type, arguments, range);
    report_error(sema->context, range, "cannot construct '%s' from '%s'", TYPE_NAME(type),
                 TYPE_NAME(arguments.items[0]->type));
    const char *advice = advice_for(intern(sema->context, TYPE_NAME(type))); /* Vulkan made 'texture2D' a type */
    if (advice)
        report_label(sema->context, "%s", advice);
    return silent_error(sema, range);
}

static Expression *analyze_list(Sema *sema, const AstExpression *list, const Type *type)
{
    if (!list->call.arguments) {
        if (!require_available(sema->context, FEATURE_null_initializer, list->range, "an empty initializer"))
            return silent_error(sema, list->range);
        if (type->contains & (CONTAINS_OPAQUE | CONTAINS_UNSIZED))
            return expression_error(sema, list->range, "an empty initializer cannot make '%s'", TYPE_NAME(type));
        return new_expression(sema->arena, EXPRESSION_ZERO, type, list->range, NULL, 0);
    }
    if (type->kind < TYPE_VECTOR || type->kind > TYPE_STRUCT)
        return expression_error(sema, list->range, "'%s' cannot be initialized with a list", TYPE_NAME(type));
    VECTOR(Expression *) items = {0};
    for (const AstExpression *item = list->call.arguments; item; item = item->next) {
        if (type->kind == TYPE_STRUCT && items.count == part_count(type))
            return expression_error(sema, item->range, "'%s' has only %u members", TYPE_NAME(type), items.count);
        Expression *value = analyze_initializer(sema, item, part_type(type, items.count));
        if (is_error(value))
            return value;
        PUSH(sema->arena, &items, value);
    }
    return construct_from_parts(sema, type, (Arguments){items.items, items.count, false}, list->range);
}

Expression *analyze_initializer(Sema *sema, const AstExpression *syntax, const Type *type)
{
    if (syntax->kind == AST_LIST) {
        if (type->kind == TYPE_ERROR ||
            (syntax->call.arguments &&
             !require_available(sema->context, FEATURE_initializer_lists, syntax->range, "an initializer list")))
            return silent_error(sema, syntax->range);
        enter_nesting(sema, syntax->range);
        Expression *value = analyze_list(sema, syntax, type);
        leave_nesting(sema);
        return value;
    }
    Expression *value = analyze_value(sema, syntax);
    if (type->kind == TYPE_ARRAY && is_unsized(value->type))
        return expression_error(sema, value->range,
                                "this array has no size, so it cannot be an initializer: copy its elements");
    if (type->kind == TYPE_ARRAY && value->type->kind == TYPE_ARRAY && value->type->length)
        type = infer_array_type(sema, type, value->type->length, value->type->element, syntax->range);
    value = convert_implicitly(sema, value, type, "use");
    return is_error(value) || check_copyable(sema, type, syntax->range, "initialize")
               ? value
               : silent_error(sema, syntax->range);
}
