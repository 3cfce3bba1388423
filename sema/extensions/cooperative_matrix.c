#include "sema/extensions/cooperative_matrix.h"

#include "sema/analyzer/rules.h"
#include "sema/analyzer/scope.h"
#include "sema/declarations/type_syntax.h"
#include "sema/expressions/constructor.h"
#include "sema/expressions/conversion.h"
#include "sema/expressions/expression.h"
#include "sema/program/access.h"
#include "sema/program/builtin.h"
#include "sema/program/operation.h"
#include "sema/qualifiers/memory.h"

static const char *const argument_names[MATRIX_ARGUMENT_COUNT] = {"component type", "scope", "number of rows",
                                                                  "number of columns", "use"};
static const char *const use_names[] = {"gl_MatrixUseA", "gl_MatrixUseB", "gl_MatrixUseAccumulator"};

bool is_any_cooperative_matrix(const Type *type)
{
    return type->kind == TYPE_CONTAINER && is_instance_of(type, "coopmat");
}

/* Also a matrix of a 'spirv_type', which has no operators and no elements but can be loaded, stored and multiplied. */
bool is_any_coopmat(const Type *type)
{
    return is_instance_of(type, "coopmat");
}

static const Type *analyze_component(Sema *sema, const AstExpression *syntax)
{
    const Type *type = generic_component(sema, syntax);
    bool is_spirv_number = type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat;
    if (type->contains & CONTAINS_MICROSCALING)
        return expression_error(sema, syntax->call.arguments->range, "a 'coopmat' cannot hold '%s': use a wider float",
                                TYPE_NAME(type))
            ->type;
    if (type->kind == TYPE_ERROR || is_spirv_number || (type->kind == TYPE_SCALAR && type->scalar != SCALAR_BOOL))
        return type;
    return expression_error(sema, syntax->call.arguments->range,
                            "the first argument of 'coopmat' must be an integer or float type, such as 'float16_t'")
        ->type;
}

bool read_matrix_arguments(Sema *sema, Arguments values, TypeArgument *arguments, Range range)
{
    static const int64_t limits[MATRIX_ARGUMENT_COUNT][2] = {
        [MATRIX_SCOPE] = {0, INT32_MAX},
        [MATRIX_ROWS] = {1, INT32_MAX},
        [MATRIX_COLUMNS] = {1, INT32_MAX},
        [MATRIX_USE] = {0, SpvCooperativeMatrixUseMatrixAccumulatorKHR}};
    for (MatrixArgument i = MATRIX_SCOPE; i <= values.count && i < MATRIX_ARGUMENT_COUNT; i++)
        if (!(arguments[i].value =
                  generic_integer(sema, values.items[i - 1], argument_names[i], limits[i][0], limits[i][1])))
            return false;
    /* Vulkan, "Standalone SPIR-V Validation". */
    const Expression *scope = arguments[MATRIX_SCOPE].value;
    if (scope && scope->constness == CONSTNESS_CONSTANT && scope->constant->bits[0] != SpvScopeSubgroup &&
        scope->constant->bits[0] != SpvScopeWorkgroup) {
        report_error(sema->context, scope->range, "a matrix's scope must be 'gl_ScopeSubgroup' or 'gl_ScopeWorkgroup'");
        return false;
    }
    if (scope && scope->constness == CONSTNESS_CONSTANT && scope->constant->bits[0] == SpvScopeWorkgroup &&
        !has_feature(sema, FEATURE_workgroups, range))
        report_if_reached(sema, scope->range, "a %s shader has no workgroups: use 'gl_ScopeSubgroup'",
                          stage_description(sema->context->stage));
    need_vulkan_memory_model(sema, range); /* SPV_KHR_cooperative_matrix requires it */
    return true;
}

Type matrix_pattern(const Type *generic, const TypeArgument *arguments, uint32_t count)
{
    Type pattern = *generic;
    pattern.contains = CONTAINS_GENERIC;
    pattern.length = count;
    pattern.arguments = arguments;
    return pattern;
}

static const Type *instantiate_cooperative_matrix(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    const Type *component = analyze_component(sema, syntax);
    Arguments values = analyze_arguments(sema, syntax->call.arguments->next, false);
    if (component->kind == TYPE_ERROR || values.has_error)
        return ERROR_TYPE;
    if (1 + values.count != MATRIX_ARGUMENT_COUNT)
        return expression_error(sema, syntax->range,
                                "'coopmat' takes five arguments: <type, scope, rows, columns, use>")
            ->type;
    TypeArgument arguments[MATRIX_ARGUMENT_COUNT] = {{.type = component}};
    if (!read_matrix_arguments(sema, values, arguments, syntax->range))
        return ERROR_TYPE;
    const Expression *use = arguments[MATRIX_USE].value;
    if (!use->constant || use->constant->bits[0] >= COUNT_OF(use_names))
        return expression_error(
                   sema, use->range,
                   "by default, a matrix's use must be 'gl_MatrixUseA', 'gl_MatrixUseB' or 'gl_MatrixUseAccumulator'")
            ->type;
    Type pattern = matrix_pattern(generic, arguments, MATRIX_ARGUMENT_COUNT);
    return component->kind == TYPE_SCALAR ? intern_container_type(sema->types, &pattern, component->scalar)
                                          : intern_generic_type(sema->types, &pattern);
}

static const Expression *fact_value(MatrixFact fact)
{
    return fact.matrix->arguments[fact.argument].value;
}

static bool report_mismatch(Sema *sema, Range range, MatrixFact a, MatrixFact b, const char *relation)
{
    report_error(sema->context, range, "the %s of '%s' must be %s the %s of '%s'", argument_names[a.argument],
                 TYPE_NAME(a.matrix), relation, argument_names[b.argument], TYPE_NAME(b.matrix));
    return false;
}

/* A size that depends on specialization cannot be checked until the pipeline is made. */
bool check_matrix_ratio(Sema *sema, Range range, MatrixFact a, MatrixFact b, uint32_t ratio)
{
    const Expression *first = fact_value(a), *second = fact_value(b);
    return first->constness != CONSTNESS_CONSTANT || second->constness != CONSTNESS_CONSTANT ||
           first->constant->bits[0] * ratio == second->constant->bits[0] ||
           report_mismatch(sema, range, a, b, ratio == 1 ? "equal to" : "half of");
}

bool check_matrices_agree(Sema *sema, Range range, const Type *a, const Type *b, MatrixArgument argument)
{
    MatrixFact first = {a, argument}, second = {b, argument};
    if (argument == MATRIX_COMPONENT)
        return a->scalar == b->scalar || report_mismatch(sema, range, first, second, "equal to");
    return check_matrix_ratio(sema, range, first, second, 1);
}

static const Variable *specialization_constant(const Expression *value)
{
    return value->kind == EXPRESSION_VARIABLE && has_constant_id(value->variable) ? value->variable : NULL;
}

/* In a product, two different specialization constants are taken for a mistake. */
static bool check_extent(Sema *sema, Range range, MatrixFact a, MatrixFact b)
{
    const Variable *first = specialization_constant(fact_value(a)), *second = specialization_constant(fact_value(b));
    return first && second && first != second ? report_mismatch(sema, range, a, b, "equal to")
                                              : check_matrix_ratio(sema, range, a, b, 1);
}

bool check_matrix_use(Sema *sema, const Expression *call, uint32_t index, SpvCooperativeMatrixUse use)
{
    const Expression *argument = call->operands[index];
    if (argument->type->arguments[MATRIX_USE].value->constness != CONSTNESS_CONSTANT) {
        report_error(sema->context, argument->range, "'%s' needs the use '%s' here, and not a specialization constant",
                     builtin_name(call), use_names[use]);
        return false;
    }
    if (matrix_use(argument->type) != use)
        report_error(sema->context, argument->range, "the argument '%s' of '%s' must have the use '%s', but has '%s'",
                     definition_text + builtin_parameter(call, index)->name, builtin_name(call), use_names[use],
                     use_names[matrix_use(argument->type)]);
    return matrix_use(argument->type) == use;
}

bool check_matrix_shapes(Sema *sema, const Type *from, const Type *to, Range range)
{
    for (MatrixArgument argument = MATRIX_SCOPE; argument < MATRIX_USE; argument++)
        if (!check_matrices_agree(sema, range, from, to, argument))
            return false;
    return true;
}

static bool check_matrix_conversion(Sema *sema, const Type *from, const Type *to, Range range)
{
    if (!check_matrix_shapes(sema, from, to, range))
        return false;
    if (matrix_use(from) == matrix_use(to))
        return true;
    if (matrix_use(from) == SpvCooperativeMatrixUseMatrixAccumulatorKHR)
        return require_available(sema->context, FEATURE_matrix_use_conversion, range, "changing a matrix's use");
    if (matrix_use(to) == SpvCooperativeMatrixUseMatrixAccumulatorKHR)
        return require_available(sema->context, FEATURE_matrix_maintenance, range,
                                 "converting a matrix to an accumulator");
    report_error(sema->context, range,
                 "cannot convert a matrix from '%s' to '%s': only an accumulator can change its use",
                 use_names[matrix_use(from)], use_names[matrix_use(to)]);
    return false;
}

void verify_matrix_memory(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *array = call->operands[check->parameter];
    SpvStorageClass storage = access_storage_class(array);
    if (storage != SpvStorageClassStorageBuffer && storage != SpvStorageClassPhysicalStorageBuffer &&
        storage != SpvStorageClassWorkgroup)
        report_error(sema->context, array->range, "'%s' needs an array in a buffer or in shared memory",
                     builtin_name(call));
    else if (array->type->element->kind == TYPE_STRUCT && array->type->element->structure->is_block)
        report_error(sema->context, array->range, "'%s' needs an array inside a block, not an array of blocks",
                     builtin_name(call));
}

/* SPV_ARM_cooperative_matrix_layouts. */
static void check_interleaved_stride(Sema *sema, const Expression *stride)
{
    uint64_t value = stride->constness == CONSTNESS_CONSTANT ? stride->constant->bits[0] : 0;
    if (stride->constness != CONSTNESS_SPECIALIZED && value != 1 && value != 2 && value != 4)
        report_error(sema->context, stride->range,
                     "the stride of an interleaved layout must be the constant 1, 2 or 4");
}

void verify_matrix_layout(Sema *sema, Expression *call, const CheckRow *check)
{
    const Expression *layout = call->operands[check->parameter];
    uint64_t value = layout->constness == CONSTNESS_CONSTANT ? layout->constant->bits[0] : 0;
    if (value == SpvCooperativeMatrixLayoutRowBlockedInterleavedARM ||
        value == SpvCooperativeMatrixLayoutColumnBlockedInterleavedARM)
        check_interleaved_stride(sema, call->operands[find_argument(call, ARGUMENT_stride)]);
    else if (value > SpvCooperativeMatrixLayoutColumnMajorKHR)
        report_error(sema->context, layout->range,
                     "%lld is not a matrix layout: use 'gl_CooperativeMatrixLayoutRowMajor' or "
                     "'gl_CooperativeMatrixLayoutColumnMajor'",
                     (long long)constant_integer(layout->constant, 0));
}

void verify_matrix_uses(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    for (SpvCooperativeMatrixUse use = 0; use < COUNT_OF(use_names); use++)
        if (!check_matrix_use(sema, call, use, use))
            return;
}

void verify_matrix_product(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Type *a = call->operands[0]->type, *b = call->operands[1]->type, *c = call->operands[2]->type;
    const MatrixFact pairs[][2] = {{{a, MATRIX_SCOPE}, {b, MATRIX_SCOPE}},
                                   {{a, MATRIX_SCOPE}, {c, MATRIX_SCOPE}},
                                   {{a, MATRIX_COLUMNS}, {b, MATRIX_ROWS}},
                                   {{a, MATRIX_ROWS}, {c, MATRIX_ROWS}},
                                   {{b, MATRIX_COLUMNS}, {c, MATRIX_COLUMNS}}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (!check_extent(sema, call->range, pairs[i][0], pairs[i][1]))
            return;
}

/* GL_KHR_cooperative_matrix, 5.4: from one scalar, or from a matrix that differs in its component or its use. */
Expression *construct_matrix(Sema *sema, const Type *type, Arguments arguments, Range range)
{
    Expression *argument = arguments.items[0];
    bool is_matrix = argument->type->kind == TYPE_CONTAINER && argument->type->rules == type->rules;
    if (arguments.count != 1 || (argument->type->kind != TYPE_SCALAR && !is_matrix))
        return expression_error(sema, range, "'%s' is constructed from one scalar or one cooperative matrix",
                                TYPE_NAME(type));
    if (!check_explicit_conversion(sema, argument->type, type, argument->range))
        return silent_error(sema, range);
    if (argument->type->kind != TYPE_SCALAR)
        return NEW_EXPRESSION(EXPRESSION_CONVERT, type, range, argument);
    arguments.items[0] = convert_to_scalar(sema, argument, type->scalar);
    return assemble_parts(sema, type, arguments, range);
}

/* GL_KHR_cooperative_matrix, 5.9: componentwise between equal types, and scaling by the component type. */
const Type *type_matrix_operator(Sema *sema, Operands *operands)
{
    bool matrix_first = operands->left->type->kind == TYPE_CONTAINER;
    Expression **other = matrix_first ? &operands->right : &operands->left;
    const Type *matrix = (matrix_first ? operands->left : operands->right)->type;
    TokenKind operation = operands->operation;
    if (operation < TOKEN_PLUS || operation > TOKEN_SLASH || !componentwise_opcode(operation, matrix->scalar))
        return NULL;
    if ((*other)->type == matrix)
        return matrix;
    if (operation != TOKEN_STAR || !type_converts(sema, (*other)->type, component_type(matrix), operands->range))
        return NULL;
    *other = convert_to_scalar(sema, *other, matrix->scalar);
    return matrix;
}

const TypeRules cooperative_matrix_type = {instantiate_cooperative_matrix, construct_matrix, check_matrix_conversion,
                                           type_matrix_operator};
