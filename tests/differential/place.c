/* Random variables, and random paths into values. */
#include "tests/differential/generator.h"

bool contains(const Type *whole, const Type *part)
{
    if (whole->kind == TYPE_VECTOR && part->kind <= TYPE_VECTOR)
        return whole->scalar == part->scalar && whole->scalar_count >= part->scalar_count;
    for (unsigned i = 0; i < whole->part_count; i++)
        if (contains(whole->parts[i], part))
            return true;
    return whole == part;
}

const Type *random_part(Generator *generator, const Type *type)
{
    if (type->kind == TYPE_SCALAR || chance(generator, 40))
        return type;
    if (type->kind == TYPE_VECTOR)
        return vector_of(generator->program, type->scalar, 1 + below(generator, type->part_count));
    return random_part(generator, type->parts[below(generator, type->part_count)]);
}

/* A random variable in scope that contains the type `part`. Block members and specialization constants are picked less
 * often than the others, because locals are where a compiler has the most to get wrong. */
Variable *random_variable(Generator *generator, const Type *part, bool writable)
{
    Variable *chosen = NULL;
    unsigned total = 0;
    FOR_EACH(entry, &generator->scope) {
        Variable *variable = *entry;
        if ((part && !contains(variable->type, part)) || (writable && variable->read_only) ||
            (!generator->function && !variable->is_const))
            continue;
        unsigned weight = variable->initial || variable->alias ? 1 : 3;
        if (below(generator, total += weight) < weight)
            chosen = variable;
    }
    return chosen;
}

static Expression *random_index(Generator *generator, unsigned length, int depth)
{
    if (generator->counter && chance(generator, 50))
        return binary(generator, use_of(generator, generator->counter), "%", literal_of(generator, INT, length));
    if (depth <= 0 || chance(generator, 55))
        return literal_of(generator, INT, below(generator, length));
    Expression *any = random_expression(generator, vector_of(generator->program, UINT, 1), depth - 1);
    return binary(generator, any, "%", literal_of(generator, UINT, length));
}

/* A swizzle that is assigned to must name each component at most once. */
static Expression *random_swizzle(Generator *generator, Expression *base, const Type *type)
{
    Expression *swizzle = new_expression(generator, EXPRESSION_SWIZZLE, type, base, NULL);
    for (unsigned i = 0, taken = 0; i < type->scalar_count; taken |= 1u << swizzle->picks[i++])
        do
            swizzle->picks[i] = below(generator, base->type->part_count);
        while (base->is_target && taken >> swizzle->picks[i] & 1);
    return swizzle;
}

static Expression *random_step(Generator *generator, Expression *base, const Type *type, int depth)
{
    const Type *whole = base->type;
    if (whole->kind == TYPE_VECTOR && (type->kind == TYPE_VECTOR || chance(generator, 60)))
        return random_swizzle(generator, base, type);
    if (whole->kind == TYPE_VECTOR && chance(generator, 20))
        return random_swizzle(generator, base, whole);
    if (whole->kind != TYPE_STRUCT)
        return new_expression(generator, EXPRESSION_INDEX, whole->parts[0], base,
                              random_index(generator, whole->part_count, depth));
    unsigned index;
    do
        index = below(generator, whole->part_count);
    while (!contains(whole->parts[index], type));
    Expression *member = new_expression(generator, EXPRESSION_MEMBER, whole->parts[index], base, NULL);
    member->picks[0] = index;
    return member;
}

Expression *random_path(Generator *generator, Expression *base, const Type *type, int depth)
{
    if (base->type == type && (type->kind != TYPE_VECTOR || chance(generator, 70)))
        return base;
    Expression *step = random_step(generator, base, type, depth);
    step->is_target = base->is_target;
    return random_path(generator, step, type, depth);
}

Expression *random_place(Generator *generator, const Type *type, bool writable, int depth)
{
    Variable *variable = random_variable(generator, type, writable);
    if (!variable)
        return NULL;
    Expression *base = use_of(generator, variable);
    base->is_target = writable;
    return random_path(generator, base, type, depth);
}
