#include "sema/folding/fold.h"

#include "sema/folding/folders.h"

static bool fold_reduction(const Folding *folding)
{
    const Constant *operand = folding->operands[0];
    if (folding->operation != SpvOpAll && folding->operation != SpvOpAny)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < operand->type->scalar_count; i++)
        count += operand->bits[i] != 0;
    folding->result->bits[0] = folding->operation == SpvOpAll ? count == operand->type->scalar_count : count > 0;
    return true;
}

const Constant *fold_operation(Arena *arena, Operation operation, const Type *result, const Constant *const *operands,
                               uint32_t count)
{
    if (!count || count > MOST_FOLDED_OPERANDS || !has_known_components(result))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        if (operands[i]->parts)
            return NULL;
    if (operation == SpvOpFConvert || operation == SpvOpConvertFToU || operation == SpvOpConvertFToS ||
        operation == SpvOpConvertSToF || operation == SpvOpConvertUToF)
        return fold_conversion(arena, result, operands[0]);
    Folding folding = {operation, operands, count, new_constant(arena, result)};
    bool is_folded = fold_componentwise(&folding) || fold_linear_algebra(&folding) || fold_packing(&folding) ||
                     fold_reduction(&folding) || fold_integer_dot(&folding);
    return is_folded ? folding.result : NULL;
}

const Constant *fold_conversion(Arena *arena, const Type *result, const Constant *operand)
{
    Constant *converted = new_constant(arena, result);
    for (uint32_t i = 0; i < result->scalar_count; i++)
        converted->bits[i] = convert_bits(operand->type->scalar, result->scalar, operand->bits[i]);
    return converted;
}

const Constant *fold_swizzle(Arena *arena, const Type *result, const Constant *operand, const uint8_t *components)
{
    Constant *folded = new_constant(arena, result);
    for (uint32_t i = 0; i < result->rows; i++)
        folded->bits[i] = operand->bits[components[i]];
    return folded;
}

static void fill_matrix(Constant *matrix, const Constant *source)
{
    const Type *type = matrix->type, *from = source->type;
    for (uint32_t column = 0; column < type->columns; column++)
        for (uint32_t row = 0; row < type->rows; row++) {
            uint64_t *bits = &matrix->bits[column * type->rows + row];
            if (from->kind == TYPE_MATRIX && column < from->columns && row < from->rows)
                *bits = source->bits[column * from->rows + row];
            else if (column == row)
                *bits = from->kind == TYPE_SCALAR ? source->bits[0] : encode_float(type->scalar, 1);
        }
}

const Constant *fold_constructor(Arena *arena, const Type *result, const Constant *const *operands, uint32_t count)
{
    Constant *constant = new_constant(arena, result);
    if (constant->parts) {
        memcpy(constant->parts, operands, count * sizeof(const Constant *));
    } else if (result->kind == TYPE_MATRIX && count == 1 &&
               (operands[0]->type->kind == TYPE_SCALAR || operands[0]->type->kind == TYPE_MATRIX)) {
        fill_matrix(constant, operands[0]);
    } else {
        /* `i` wraps around, so that a single scalar fills every component. */
        for (uint32_t filled = 0, i = 0; filled < result->scalar_count; i = (i + 1) % count)
            for (uint32_t j = 0; j < operands[i]->type->scalar_count && filled < result->scalar_count; j++)
                constant->bits[filled++] = operands[i]->bits[j];
    }
    return constant;
}
