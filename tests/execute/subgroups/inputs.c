/* Inputs that tell operations apart: about half are negative or have the top bit set, and no result collapses to a
 * value that a wrong operation would also give. Float results are exact in any order, even in 16 bits. */
#include "tests/execute/subgroups/model.h"

/* The finalizer of SplitMix64. */
uint64_t scramble(uint64_t seed)
{
    seed = (seed + 1) * 0x9e3779b97f4a7c15;
    seed = (seed ^ seed >> 30) * 0xbf58476d1ce4e5b9;
    seed = (seed ^ seed >> 27) * 0x94d049bb133111eb;
    return seed ^ seed >> 31;
}

/* Group 0 has every lane active, group 1 most lanes but not the first, and group 2 only a few. */
bool is_active(uint32_t group, uint32_t lane)
{
    return group == 0 || (group == 1 ? lane % 5 != 0 : lane % 4 == 1 || lane % 8 == 2);
}

/* Each bit is set in about one lane of the subgroup. */
static uint64_t sparse_bits(uint64_t random, uint32_t size)
{
    uint64_t bits = UINT64_MAX;
    for (; size > 1; size /= 2)
        bits &= random = scramble(random);
    return bits;
}

static double float_factor(uint64_t random, Invocation at)
{
    double sign = random & 1 ? -1 : 1;
    if (at.lane == 1 || at.lane == 2)
        return sign * 1.5;
    return at.lane >= 8 ? sign : random & 2 ? sign * 2 : sign / 2;
}

static uint64_t make_value(const Type *type, Operator use, Invocation at, uint64_t random)
{
    const ScalarType *scalar = find_scalar_type(type->stored_as);
    if (scalar->kind == KIND_FLOAT)
        return encode_float(scalar, use == MUL ? float_factor(random, at) : ((double)(random % 32) - 15.5) / 2);
    uint64_t bits = use == MUL   ? random | 1
                    : use == AND ? ~sparse_bits(random, at.size)
                    : use == OR  ? sparse_bits(random, at.size)
                                 : random;
    return bits & (type->is_bool ? 1 : all_bits(scalar));
}

/* A value that depends only on the component. With `other`, its top bit is flipped, so that it certainly differs. */
static uint64_t either(const Type *type, Invocation at, uint32_t component, bool other)
{
    return make_value(type, ANY_VALUES, at, scramble(component)) ^
           (uint64_t)other << (type->is_bool ? 0 : 8 * find_scalar_type(type->stored_as)->size - 1);
}

uint64_t input_value(const Type *type, Operator use, Invocation at, uint32_t component)
{
    /* In the first group one component of one lane differs. In the others, only inactive lanes do. */
    if (use == EQUAL_VALUES)
        return either(type, at, component,
                      at.group == 0 ? at.lane == 3 && component == 0 : !is_active(at.group, at.lane));
    uint64_t random =
        scramble((((uint64_t)use * GROUP_COUNT + at.group) * MOST_LANES + at.lane) * MOST_COMPONENTS + component);
    return make_value(type, use, at, random);
}
