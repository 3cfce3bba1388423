/* Vulkan 1.3, "Offset and Stride Assignment". */
#include "tests/differential/buffer.h"

typedef struct {
    Arena *arena;
    const Block *block;
    BufferLayout layout;
    Slot next;
} Walk;

static unsigned round_up(unsigned size, unsigned alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static unsigned vector_alignment(const Block *block, Scalar scalar, unsigned length)
{
    return scalars[scalar].bytes * (block->packing == SCALAR_LAYOUT ? 1 : length == 3 ? 4 : length);
}

/* A matrix is stored as an array of vectors of this length. */
static unsigned major_length(const Block *block, const Type *matrix)
{
    return block->row_major ? matrix->part_count : matrix->parts[0]->part_count;
}

static unsigned alignment_of(const Block *block, const Type *type)
{
    if (type->kind <= TYPE_VECTOR)
        return vector_alignment(block, type->scalar, type->scalar_count);
    unsigned alignment = block->packing == STD140 ? 16 : 1;
    for (unsigned i = 0; i < type->part_count; i++) {
        unsigned part = type->kind == TYPE_MATRIX ? vector_alignment(block, type->scalar, major_length(block, type))
                                                  : alignment_of(block, type->parts[i]);
        alignment = part > alignment ? part : alignment;
    }
    return alignment;
}

static void add_slot(Walk *walk, unsigned offset)
{
    walk->next.offset = offset;
    PUSH(walk->arena, &walk->layout.slots, walk->next);
    walk->next.position++;
}

static unsigned place_matrix(Walk *walk, const Type *type, unsigned start)
{
    unsigned length = major_length(walk->block, type), bytes = scalars[type->scalar].bytes;
    unsigned stride = round_up(length * bytes, alignment_of(walk->block, type));
    for (unsigned column = 0; column < type->part_count; column++)
        for (unsigned row = 0; row < type->parts[0]->part_count; row++)
            add_slot(walk,
                     start + (walk->block->row_major ? row * stride + column * bytes : column * stride + row * bytes));
    return start + stride * (walk->block->row_major ? type->parts[0]->part_count : type->part_count);
}

/* Puts a value at the first aligned offset from `end`, and returns the new end. */
static unsigned place(Walk *walk, const Type *type, unsigned end)
{
    unsigned alignment = alignment_of(walk->block, type);
    end = round_up(end, alignment);
    if (type->kind == TYPE_MATRIX)
        return place_matrix(walk, type, end);
    if (type->kind <= TYPE_VECTOR) {
        for (unsigned i = 0; i < type->scalar_count; i++, end += scalars[type->scalar].bytes)
            add_slot(walk, end);
        return end;
    }
    for (unsigned i = 0; i < type->part_count; i++)
        end = place(walk, type->parts[i], type->kind == TYPE_ARRAY ? round_up(end, alignment) : end);
    /* In the scalar layout the next member may use the padding at an aggregate's end. */
    return walk->block->packing == SCALAR_LAYOUT ? end : round_up(end, alignment);
}

BufferLayout lay_out_buffer(Arena *arena, const Block *block)
{
    Walk walk = {arena, block};
    FOR_EACH(member, &block->members) {
        walk.next = (Slot){*member};
        walk.layout.size = place(&walk, (*member)->type, walk.layout.size);
    }
    return walk.layout;
}

static uint64_t sign_bit(Scalar scalar)
{
    return (uint64_t)1 << (8 * scalars[scalar].bytes - 1);
}

uint64_t encode(Scalar scalar, Number number)
{
    if (scalars[scalar].family != FLOATS || number == 0)
        return (uint64_t)number & (2 * sign_bit(scalar) - 1);
    if (number < 0)
        return sign_bit(scalar) | encode(scalar, -number);
    int fraction_bits = scalar == FLOAT16 ? 10 : scalar == FLOAT ? 23 : 52;
    int power = 63 - __builtin_clzll((uint64_t)number);
    uint64_t bias = (sign_bit(scalar) >> fraction_bits) / 2 - 1;
    /* The leading one of the significand carries into the exponent. */
    return ((bias + (uint64_t)power - 1) << fraction_bits) + ((uint64_t)number << (fraction_bits - power));
}

/* Vulkan leaves the sign of a zero open. */
bool encodes(Scalar scalar, uint64_t bits, Number number)
{
    return bits == encode(scalar, number) ||
           (scalars[scalar].family == FLOATS && number == 0 && bits == sign_bit(scalar));
}
