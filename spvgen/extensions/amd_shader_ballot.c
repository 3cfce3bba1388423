/* SPV_AMD_shader_ballot allows vectors in its reductions and scans, but glslc gives drivers only scalars. A row
 * therefore makes the instruction for the first component, and a hook repeats it for the others. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/type.h"

Id emit_first_component(Emitter *emitter, const BuiltinStep *step)
{
    return step->type->kind == TYPE_VECTOR ? emit_extract(emitter->builder, step->arguments[0], 0) : step->arguments[0];
}

Id emit_each_component(Emitter *emitter, const BuiltinStep *step)
{
    Builder *builder = emitter->builder;
    const Instruction *first = definition(emitter->module, step->operands[0]);
    Id results[4] = {first->id};
    if (step->type->kind != TYPE_VECTOR)
        return first->id;
    for (uint32_t i = 1; i < step->type->rows; i++) {
        Id component = emit_extract(builder, step->arguments[0], i);
        results[i] = EMIT(builder, first->opcode, first->type, first->operands[0], first->operands[1], component);
    }
    return emit(builder, SpvOpCompositeConstruct, type_id(emitter, step->type), results, step->type->rows);
}
