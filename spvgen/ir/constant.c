/* The interned numeric types and constants. Each points to sema's Type or Constant, so that the builder can
 * fold with sema/folding. */
#include "spvgen/ir/module.h"

static Instruction *declare_scalar(Module *module, Scalar scalar)
{
    static const SpvFPEncoding encodings[SCALAR_COUNT] = {
        [SCALAR_FLOAT_E2M1] = SpvFPEncodingFloat4E2M1EXT, [SCALAR_FLOAT_E3M2] = SpvFPEncodingFloat6E3M2EXT,
        [SCALAR_FLOAT_E2M3] = SpvFPEncodingFloat6E2M3EXT, [SCALAR_FLOAT_UE8M0] = SpvFPEncodingFloat8UnsignedE8M0EXT,
        [SCALAR_FLOAT_MXINT8] = SpvFPEncodingMXInt8EXT,   [SCALAR_FLOAT_E5M2] = SpvFPEncodingFloat8E5M2EXT,
        [SCALAR_FLOAT_E4M3] = SpvFPEncodingFloat8E4M3EXT, [SCALAR_BFLOAT16] = SpvFPEncodingBFloat16KHR};
    uint32_t width = scalar_width(scalar);
    if (scalar == SCALAR_BOOL)
        return intern_global(module, SpvOpTypeBool, 0, NULL, 0);
    if (is_integer(scalar))
        return intern_global(module, SpvOpTypeInt, 0, OPERANDS(width, scalar_category(scalar) == CATEGORY_SIGNED));
    return intern_global(module, SpvOpTypeFloat, 0, (uint32_t[]){width, encodings[scalar]},
                         scalar < SCALAR_FLOAT16 ? 2 : 1);
}

Id numeric_type_id(Module *module, const Type *type)
{
    if (module->numeric_types[type->id])
        return module->numeric_types[type->id];
    Instruction *instruction =
        type->kind == TYPE_SCALAR
            ? declare_scalar(module, type->scalar)
            : intern_global(module, type->kind == TYPE_VECTOR ? SpvOpTypeVector : SpvOpTypeMatrix, 0,
                            OPERANDS(numeric_type_id(module, part_type(type, 0)), part_count(type)));
    instruction->source_type = type;
    return module->numeric_types[type->id] = instruction->id;
}

Id pointer_type_id(Module *module, SpvStorageClass storage_class, Id pointee)
{
    return intern_global(module, SpvOpTypePointer, 0, OPERANDS(storage_class, pointee))->id;
}

/* SPIR-V, 2.2.1: a narrow signed integer is sign-extended to fill its word. */
uint32_t scalar_words(Scalar scalar, uint64_t bits, uint32_t words[2])
{
    if (scalar_category(scalar) == CATEGORY_SIGNED)
        bits = (uint64_t)sign_extend(scalar, bits);
    words[0] = (uint32_t)bits;
    words[1] = (uint32_t)(bits >> 32);
    return scalar_width(scalar) == 64 ? 2 : 1;
}

static Id intern_scalar(Module *module, Scalar scalar, uint64_t bits)
{
    Id type = numeric_type_id(module, vector_type(scalar, 1));
    uint32_t words[2], count = scalar_words(scalar, bits, words);
    Instruction *instruction = scalar == SCALAR_BOOL
                                   ? intern_global(module, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type, NULL, 0)
                                   : intern_global(module, SpvOpConstant, type, words, count);
    if (!instruction->constant)
        instruction->constant = scalar_constant(module->arena, scalar, bits);
    instruction->flags |= FLAG_CONSTANT;
    return instruction->id;
}

Id scalar_constant_id(Module *module, Scalar scalar, uint64_t bits)
{
    if ((scalar != SCALAR_INT && scalar != SCALAR_UINT) || bits >= COUNT_OF(module->small_integers[0]))
        return intern_scalar(module, scalar, bits);
    Id *known = &module->small_integers[scalar == SCALAR_UINT][bits];
    return *known ? *known : (*known = intern_scalar(module, scalar, bits));
}

Id numeric_constant_id(Module *module, const Constant *constant)
{
    const Type *type = constant->type;
    if (type->kind == TYPE_SCALAR)
        return scalar_constant_id(module, type->scalar, constant->bits[0]);
    Id parts[4];
    for (uint32_t i = 0; i < part_count(type); i++)
        parts[i] = type->kind == TYPE_VECTOR ? scalar_constant_id(module, type->scalar, constant->bits[i])
                                             : numeric_constant_id(module, constant_part(module->arena, constant, i));
    Instruction *instruction =
        intern_global(module, SpvOpConstantComposite, numeric_type_id(module, type), parts, part_count(type));
    instruction->constant = constant;
    instruction->flags |= FLAG_CONSTANT;
    return instruction->id;
}

Id undefined_id(Module *module, Id type)
{
    return intern_global(module, SpvOpUndef, type, NULL, 0)->id;
}
