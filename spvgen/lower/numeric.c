/* The built-in functions on numbers that a row's steps cannot express. */
#include "spvgen/lower/builtin.h"

Id emit_column_products(Emitter *emitter, const BuiltinStep *step)
{
    Builder *builder = emitter->builder;
    Id columns[4];
    for (uint32_t i = 0; i < step->type->columns; i++) {
        Id left = emit_extract(builder, step->operands[0], i), right = emit_extract(builder, step->operands[1], i);
        columns[i] = EMIT(builder, SpvOpFMul, type_of(emitter->module, left), left, right);
    }
    return emit(builder, SpvOpCompositeConstruct, type_id(emitter, step->type), columns, step->type->columns);
}
