/* The type 'coopmat', and the rules on the shapes of the matrices that its functions take. */
#include "sema/builtins/cooperative_matrix.h"

#include "sema/declarations/declaration.h"
#include "sema/expressions/expression.h"
#include "sema/memory_qualifiers.h"

static const char *const argument_names[MATRIX_ARGUMENT_COUNT] = {"component type", "scope", "number of rows",
                                                                  "number of columns", "use"};
static const char *const use_names[] = {"gl_MatrixUseA", "gl_MatrixUseB", "gl_MatrixUseAccumulator"};

bool is_any_cooperative_matrix(const Type *type)
{
    return type->kind == TYPE_COOPERATIVE_MATRIX;
}

/* Also a matrix of a 'spirv_type', which has no operators and no elements but can be loaded, stored and multiplied. */
bool is_any_coopmat(const Type *type)
{
    return is_instance_of(type, "coopmat");
}

const Type *with_matrix_component(TypeTable *types, const Type *matrix, Scalar scalar)
{
    TypeArgument arguments[MATRIX_ARGUMENT_COUNT];
    memcpy(arguments, matrix->arguments, sizeof arguments);
    arguments[MATRIX_COMPONENT].type = vector_type(scalar, 1);
    Type pattern = *matrix;
    pattern.scalar = (uint8_t)scalar;
    pattern.contains = CONTAINS_GENERIC | 1u << scalar;
    pattern.arguments = arguments;
    return intern_generic_type(types, &pattern);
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

static const Type *analyze_component(Sema *sema, const AstExpression *syntax)
{
    const Type *type = is_type_syntax(syntax) || syntax->kind == AST_NAME ? analyze_type(sema, syntax) : VOID_TYPE;
    bool is_spirv_number = type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat;
    if (type->kind == TYPE_ERROR || is_spirv_number || (type->kind == TYPE_SCALAR && type->scalar != SCALAR_BOOL))
        return type;
    return expression_error(sema, syntax->range,
                            "the first argument of 'coopmat' must be an integer or float type, such as 'float16_t'")
        ->type;
}

const Type *instantiate_cooperative_matrix(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    static const int64_t limits[MATRIX_ARGUMENT_COUNT][2] = {
        [MATRIX_SCOPE] = {0, INT32_MAX},
        [MATRIX_ROWS] = {1, INT32_MAX},
        [MATRIX_COLUMNS] = {1, INT32_MAX},
        [MATRIX_USE] = {0, SpvCooperativeMatrixUseMatrixAccumulatorKHR}};
    const Type *component = analyze_component(sema, syntax->call.arguments);
    Arguments values = analyze_arguments(sema, syntax->call.arguments->next, false);
    if (component->kind == TYPE_ERROR || values.has_error)
        return ERROR_TYPE;
    if (1 + values.count != MATRIX_ARGUMENT_COUNT)
        return expression_error(sema, syntax->range,
                                "'coopmat' takes five arguments: <type, scope, rows, columns, use>")
            ->type;
    TypeArgument arguments[MATRIX_ARGUMENT_COUNT] = {{.type = component}};
    for (MatrixArgument i = MATRIX_SCOPE; i < MATRIX_ARGUMENT_COUNT; i++)
        if (!(arguments[i].value =
                  generic_integer(sema, values.items[i - 1], argument_names[i], limits[i][0], limits[i][1])))
            return ERROR_TYPE;
    /* Vulkan, "Standalone SPIR-V Validation". */
    const Expression *scope = arguments[MATRIX_SCOPE].value;
    if (scope->constness == CONSTNESS_CONSTANT && scope->constant->bits[0] != SpvScopeSubgroup &&
        scope->constant->bits[0] != SpvScopeWorkgroup)
        return expression_error(sema, scope->range,
                                "a matrix's scope must be 'gl_ScopeSubgroup' or 'gl_ScopeWorkgroup'")
            ->type;
    if (arguments[MATRIX_USE].value->constness != CONSTNESS_CONSTANT)
        return expression_error(sema, arguments[MATRIX_USE].value->range,
                                "a matrix's use cannot be a specialization constant")
            ->type;

    need_vulkan_memory_model(sema, syntax->range); /* SPV_KHR_cooperative_matrix has no other */
    Type pattern = *generic;
    pattern.contains = CONTAINS_GENERIC;
    pattern.scalar_count = 1;
    pattern.length = MATRIX_ARGUMENT_COUNT;
    pattern.arguments = arguments;
    if (component->kind != TYPE_SCALAR)
        return intern_generic_type(sema->types, &pattern);
    pattern.kind = TYPE_COOPERATIVE_MATRIX;
    pattern.rows = pattern.columns = 1;
    return with_matrix_component(sema->types, &pattern, component->scalar);
}

/* One argument of a matrix type. */
typedef struct {
    const Type *matrix;
    MatrixArgument argument;
} Trait;

static const Expression *trait_value(Trait trait)
{
    return trait.matrix->arguments[trait.argument].value;
}

static bool report_mismatch(Sema *sema, Range range, Trait a, Trait b, const char *relation)
{
    report_error(sema->context, range, "the %s of '%s' must be %s the %s of '%s'", argument_names[a.argument],
                 TYPE_NAME(a.matrix), relation, argument_names[b.argument], TYPE_NAME(b.matrix));
    return false;
}

/* What depends on specialization is left to the pipeline. */
static bool check_ratio(Sema *sema, Range range, Trait a, Trait b, uint32_t ratio)
{
    const Expression *first = trait_value(a), *second = trait_value(b);
    return first->constness != CONSTNESS_CONSTANT || second->constness != CONSTNESS_CONSTANT ||
           first->constant->bits[0] * ratio == second->constant->bits[0] ||
           report_mismatch(sema, range, a, b, ratio == 1 ? "equal to" : "half of");
}

static bool check_same(Sema *sema, Range range, const Type *a, const Type *b, MatrixArgument argument)
{
    Trait first = {a, argument}, second = {b, argument};
    if (argument == MATRIX_COMPONENT)
        return a->scalar == b->scalar || report_mismatch(sema, range, first, second, "equal to");
    return check_ratio(sema, range, first, second, 1);
}

static const Variable *specialization_constant(const Expression *value)
{
    return value->kind == EXPRESSION_VARIABLE && find_layout(value->variable->qualifiers.layout, LAYOUT_constant_id)
               ? value->variable
               : NULL;
}

/* In a product, two different specialization constants are taken for a mistake. */
static bool check_extent(Sema *sema, Range range, Trait a, Trait b)
{
    const Variable *first = specialization_constant(trait_value(a)), *second = specialization_constant(trait_value(b));
    return first && second && first != second ? report_mismatch(sema, range, a, b, "equal to")
                                              : check_ratio(sema, range, a, b, 1);
}

static bool check_use(Sema *sema, const Expression *call, uint32_t index, SpvCooperativeMatrixUse use)
{
    const Expression *argument = call->operands[index];
    if (matrix_use(argument->type) != use)
        report_error(sema->context, argument->range, "the argument '%s' of '%s' must have the use '%s', but has '%s'",
                     definition_text + builtin_parameter(call, index)->name, builtin_name(call), use_names[use],
                     use_names[matrix_use(argument->type)]);
    return matrix_use(argument->type) == use;
}

static bool check_matrix_conversion(Sema *sema, const Type *from, const Type *to, Range range)
{
    for (MatrixArgument argument = MATRIX_SCOPE; argument < MATRIX_USE; argument++)
        if (!check_same(sema, range, from, to, argument))
            return false;
    if (matrix_use(from) == matrix_use(to))
        return true;
    if (matrix_use(from) == SpvCooperativeMatrixUseMatrixAccumulatorKHR)
        return require_available(sema->context, FEATURE_matrix_use_conversion, range, "changing a matrix's use");
    report_error(sema->context, range,
                 "cannot convert a matrix from '%s' to '%s': only an accumulator can change its use",
                 use_names[matrix_use(from)], use_names[matrix_use(to)]);
    return false;
}

bool check_explicit_conversion(Sema *sema, const Type *from, const Type *to, Range range)
{
    if (from->kind == TYPE_COOPERATIVE_MATRIX && to->kind == TYPE_COOPERATIVE_MATRIX)
        return check_matrix_conversion(sema, from, to, range);
    Scalar other = from->scalar == SCALAR_BOOL ? to->scalar : to->scalar == SCALAR_BOOL ? from->scalar : SCALAR_BOOL;
    if (!is_float(other) || other >= SCALAR_FLOAT16)
        return true;
    report_error(sema->context, range, "cannot convert '%s' to '%s'", TYPE_NAME(from), TYPE_NAME(to));
    report_label(sema->context, "convert it to 'float' first");
    return false;
}

/* GL_EXT_float_e5m2 and GL_EXT_float_e4m3, chapter 8. */
void verify_saturated_conversion(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Expression *result = call->operands[0], *value = call->operands[1];
    const Type *to = result->type, *from = value->type;
    const uint32_t float8 = 1u << SCALAR_FLOAT_E5M2 | 1u << SCALAR_FLOAT_E4M3;
    if (!(to->contains & float8))
        report_error(sema->context, result->range, "'%s' makes 'floate5m2_t' or 'floate4m3_t' components, not '%s'",
                     builtin_name(call), TYPE_NAME(to));
    else if (from->contains & float8)
        report_error(sema->context, value->range, "'%s' cannot narrow '%s': convert it to a wider float first",
                     builtin_name(call), TYPE_NAME(from));
    else if (from->kind != to->kind || from->rows != to->rows)
        report_error(sema->context, value->range, "'%s' cannot convert '%s' to '%s', which has another shape",
                     builtin_name(call), TYPE_NAME(from), TYPE_NAME(to));
    else
        check_explicit_conversion(sema, from, to, value->range);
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
        check_interleaved_stride(sema, call->operands[find_argument(call, "stride")]);
    else if (value > SpvCooperativeMatrixLayoutColumnMajorKHR)
        report_error(sema->context, layout->range,
                     "%lld is not a matrix layout: use 'gl_CooperativeMatrixLayoutRowMajor' or "
                     "'gl_CooperativeMatrixLayoutColumnMajor'",
                     (long long)constant_integer(layout->constant, 0));
}

void verify_matrix_product(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    for (SpvCooperativeMatrixUse use = 0; use < COUNT_OF(use_names); use++)
        if (!check_use(sema, call, use, use))
            return;
    const Type *a = call->operands[0]->type, *b = call->operands[1]->type, *c = call->operands[2]->type;
    const Trait pairs[][2] = {{{a, MATRIX_SCOPE}, {b, MATRIX_SCOPE}},
                              {{a, MATRIX_SCOPE}, {c, MATRIX_SCOPE}},
                              {{a, MATRIX_COLUMNS}, {b, MATRIX_ROWS}},
                              {{a, MATRIX_ROWS}, {c, MATRIX_ROWS}},
                              {{b, MATRIX_COLUMNS}, {c, MATRIX_COLUMNS}}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (!check_extent(sema, call->range, pairs[i][0], pairs[i][1]))
            return;
}

/* The first two arguments are a result and the accumulator that it is made from. */
static bool check_derived_matrix(Sema *sema, const Expression *call, SpvCooperativeMatrixUse use)
{
    const Type *result = call->operands[0]->type, *source = call->operands[1]->type;
    return check_use(sema, call, 0, use) && check_use(sema, call, 1, SpvCooperativeMatrixUseMatrixAccumulatorKHR) &&
           check_same(sema, call->range, result, source, MATRIX_COMPONENT) &&
           check_same(sema, call->range, result, source, MATRIX_SCOPE);
}

void verify_matrix_transposition(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Type *result = call->operands[0]->type, *source = call->operands[1]->type;
    if (check_derived_matrix(sema, call, SpvCooperativeMatrixUseMatrixBKHR) &&
        check_ratio(sema, call->range, (Trait){result, MATRIX_ROWS}, (Trait){source, MATRIX_COLUMNS}, 1))
        check_ratio(sema, call->range, (Trait){result, MATRIX_COLUMNS}, (Trait){source, MATRIX_ROWS}, 1);
}

void verify_matrix_reduction(Sema *sema, Expression *call, const CheckRow *check)
{
    (void)check;
    const Type *result = call->operands[0]->type, *source = call->operands[1]->type;
    uint64_t mask = call->operands[2]->constant->bits[0];
    if (!check_derived_matrix(sema, call, SpvCooperativeMatrixUseMatrixAccumulatorKHR))
        return;
    if (!is_float(source->scalar))
        report_error(sema->context, call->operands[1]->range,
                     "'%s' needs floating-point components, but these are '%s'", builtin_name(call),
                     TYPE_NAME(component_type(source)));
    else if (mask == SpvCooperativeMatrixReduceRowMask || mask == SpvCooperativeMatrixReduceColumnMask)
        check_same(sema, call->range, result, source,
                   mask == SpvCooperativeMatrixReduceRowMask ? MATRIX_ROWS : MATRIX_COLUMNS);
    else if (mask == SpvCooperativeMatrixReduce2x2Mask &&
             check_ratio(sema, call->range, (Trait){result, MATRIX_ROWS}, (Trait){source, MATRIX_ROWS}, 2))
        check_ratio(sema, call->range, (Trait){result, MATRIX_COLUMNS}, (Trait){source, MATRIX_COLUMNS}, 2);
}
