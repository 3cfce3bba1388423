/* The types of generated programs. */
#include "tests/differential/program.h"

const ScalarFacts scalars[SCALAR_COUNT] = {
    [BOOL] = {"bool", "b", NULL, BOOLS, 4},
    [INT] = {"int", "i", "", SIGNED, 4},
    [UINT] = {"uint", "u", "u", UNSIGNED, 4},
    [FLOAT] = {"float", "", ".0", FLOATS, 4},
    [INT8] = {"int8_t", "i8", NULL, SIGNED, 1},
    [UINT8] = {"uint8_t", "u8", NULL, UNSIGNED, 1},
    [INT16] = {"int16_t", "i16", NULL, SIGNED, 2},
    [UINT16] = {"uint16_t", "u16", "us", UNSIGNED, 2},
    [INT64] = {"int64_t", "i64", "l", SIGNED, 8},
    [UINT64] = {"uint64_t", "u64", "ul", UNSIGNED, 8},
    [FLOAT16] = {"float16_t", "f16", ".0hf", FLOATS, 2},
    [DOUBLE] = {"double", "d", ".0lf", FLOATS, 8},
};

Number wrap(Scalar scalar, Number number)
{
    unsigned spare = 64 - 8 * scalars[scalar].bytes;
    uint64_t raised = (uint64_t)number << spare;
    switch (scalars[scalar].family) {
    case BOOLS:
        return number != 0;
    case SIGNED:
        return (Number)raised >> spare;
    case UNSIGNED:
        return (Number)(raised >> spare);
    default:
        return number;
    }
}

static const Type *intern(Program *program, Type type)
{
    FOR_EACH(known, &program->types)
        if (strcmp((*known)->name, type.name) == 0)
            return *known;
    PUSH(program->arena, &program->types, arena_copy(program->arena, &type, sizeof type));
    return LAST(&program->types);
}

static const Type *repeat(Program *program, TypeKind kind, const char *name, const Type *part, unsigned count)
{
    return intern(program,
                  (Type){kind, name, part->scalar, count, count * part->scalar_count, {part, part, part, part}});
}

const Type *vector_of(Program *program, Scalar scalar, unsigned rows)
{
    const Type *component = intern(program, (Type){TYPE_SCALAR, scalars[scalar].name, scalar, .scalar_count = 1});
    if (rows == 1)
        return component;
    const char *name = arena_format(program->arena, "%svec%u", scalars[scalar].prefix, rows);
    return repeat(program, TYPE_VECTOR, name, component, rows);
}

const Type *matrix_of(Program *program, unsigned columns, unsigned rows)
{
    const char *name = arena_format(program->arena, "mat%ux%u", columns, rows);
    return repeat(program, TYPE_MATRIX, name, vector_of(program, FLOAT, rows), columns);
}

const Type *array_of(Program *program, const Type *element, unsigned length)
{
    int stem = (int)strcspn(element->name, "[");
    const char *name = arena_format(program->arena, "%.*s[%u]%s", stem, element->name, length, element->name + stem);
    return repeat(program, TYPE_ARRAY, name, element, length);
}

const Type *struct_of(Program *program, const Type *const *members, unsigned count)
{
    Type type = {TYPE_STRUCT, arena_format(program->arena, "S%u", program->types.count), .part_count = count};
    for (unsigned i = 0; i < count; i++) {
        type.parts[i] = members[i];
        type.scalar_count += members[i]->scalar_count;
    }
    return intern(program, type);
}

Scalar scalar_at(const Type *type, unsigned position)
{
    if (type->kind < TYPE_ARRAY)
        return type->scalar;
    const Type *const *part = type->parts;
    for (; position >= (*part)->scalar_count; part++)
        position -= (*part)->scalar_count;
    return scalar_at(*part, position);
}
