#include "sema/extensions/long_vector.h"

#include "sema/analyzer/rules.h"
#include "sema/declarations/type_syntax.h"
#include "sema/expressions/constructor.h"
#include "sema/expressions/conversion.h"
#include "sema/program/builtin.h"

/* As many operands as fit in one OpCompositeConstruct. */
enum { MOST_COMPONENTS = 65532 };

bool is_any_long_vector(const Type *type)
{
    return type->traits & TRAIT_numeric;
}

static const Type *make_container(Sema *sema, const Type *generic, const TypeArgument *arguments)
{
    const Expression *length = arguments[1].value;
    uint64_t count = length->constant->bits[0];
    Type pattern = *generic;
    pattern.is_counted = length->constness == CONSTNESS_CONSTANT;
    pattern.contains = pattern.is_counted && generic->traits & TRAIT_numeric ? 0 : CONTAINS_GENERIC;
    /* The default of a specialized length may be out of range, since the application can replace it. */
    pattern.scalar_count = count >= 1 && count <= MOST_COMPONENTS ? (uint32_t)count : 1;
    pattern.length = 2;
    pattern.arguments = arguments;
    return intern_container_type(sema->types, &pattern, arguments[0].type->scalar);
}

const Type *counted_vector_type(Sema *sema, Scalar scalar, uint32_t length)
{
    const Type *generic = &builtin_types[keyword_rows[intern(sema->context, "vector")->word->keyword].payload];
    TypeArgument arguments[] = {
        {.type = vector_type(scalar, 1)},
        {.value = literal_expression(sema->arena, scalar_constant(sema->arena, SCALAR_UINT, length), NO_RANGE)}};
    return make_container(sema, generic, arguments);
}

const Type *instantiate_vector_container(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    TypeArgument arguments[2] = {0};
    return read_scalar_and_count(sema, syntax, "number of components", MOST_COMPONENTS, arguments)
               ? make_container(sema, generic, arguments)
               : ERROR_TYPE;
}

static const Type *instantiate_long_vector(Sema *sema, const Type *generic, const AstExpression *syntax)
{
    const Type *type = instantiate_vector_container(sema, generic, syntax);
    sema->program->pragmas.storage_buffer = true; /* as in glslc: a device with long vectors has that storage class */
    bool is_ordinary = type->is_counted && type->scalar_count >= 2 && type->scalar_count <= 4;
    return is_ordinary ? vector_type(type->scalar, type->scalar_count) : type;
}

Expression *vector_container_length(Sema *sema, Expression *query)
{
    const Type *type = query->operands[0]->type;
    if (type->is_counted)
        return literal_expression(sema->arena, scalar_constant(sema->arena, SCALAR_INT, type->scalar_count),
                                  query->range);
    return convert_to_scalar(sema, (Expression *)type->arguments[1].value, SCALAR_INT);
}

const TypeRules long_vector_type = {
    .instantiate = instantiate_long_vector, .construct = construct_numeric, .length = vector_container_length};
