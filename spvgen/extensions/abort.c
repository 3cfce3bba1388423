/* SPV_KHR_abort. The message is a struct in the scalar layout: the text, padded with NULs to a whole word, and then the
 * values. Constant data can have no stride, so the message is built in a second struct that matches the first. */
#include "spvgen/lower/builtin.h"
#include "spvgen/lower/conversion.h"
#include "spvgen/lower/decoration.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/type.h"

static const LayoutRule message_rule = {PACKING_SCALAR, false};

static Id declare(Module *module, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    Instruction *instruction = add_instruction(module, &module->globals, opcode, type, operands, count);
    instruction->effect = EFFECT_PURE;
    return instruction->id;
}

static Id text_type(Emitter *emitter, uint32_t size)
{
    Module *module = emitter->module;
    Id character = type_id(emitter, SCALAR_TYPE(INT8)), length = uint_id(module, size);
    Id type = declare(module, SpvOpTypeArray, 0, OPERANDS(character, length));
    decorate(module, type, OPERANDS(SpvDecorationUTFEncodedKHR));
    need_capability(module, type, SpvCapabilityInt8);
    return type;
}

static void lay_out_message(Emitter *emitter, Id message, const Expression *call, uint32_t text_size)
{
    uint64_t offset = text_size;
    decorate_member(emitter->module, message, 0, OPERANDS(SpvDecorationOffset, 0));
    for (uint32_t i = 1; i < call->operand_count; i++) {
        const Type *type = call->operands[i]->type;
        Extent extent = measure_type(emitter->arena, type, message_rule);
        offset = (offset + extent.alignment - 1) / extent.alignment * extent.alignment;
        decorate_member(emitter->module, message, i, OPERANDS(SpvDecorationOffset, (uint32_t)offset));
        decorate_matrix_member(emitter, message, i, type, message_rule);
        need_storage_capabilities(emitter, message, type, SpvStorageClassFunction);
        offset += extent.size;
    }
}

Id emit_abort(Emitter *emitter, const BuiltinStep *step)
{
    Module *module = emitter->module;
    const Expression *call = step->call;
    uint32_t count = call->operand_count ? call->operand_count : 1;
    Id *values = NEW_ARRAY(emitter->arena, Id, count), *plain = NEW_ARRAY(emitter->arena, Id, count),
       *stored = NEW_ARRAY(emitter->arena, Id, count);
    Words text = {0};
    append_string(emitter->arena, &text, call->operand_count ? call->operands[0]->string : "");
    uint32_t text_size = text.count * (uint32_t)sizeof(uint32_t);
    plain[0] = text_type(emitter, text_size);
    stored[0] = text_type(emitter, text_size);
    decorate(module, stored[0], OPERANDS(SpvDecorationArrayStride, 1));
    values[0] = declare(module, SpvOpConstantDataKHR, plain[0], text.items, text.count);
    for (uint32_t i = 1; i < count; i++) {
        const Type *type = call->operands[i]->type;
        stored[i] = stored_type_id(emitter, type, (Representation){message_rule, SpvImageFormatUnknown});
        values[i] = type->contains & 1u << SCALAR_BOOL
                        ? emit_conversion(emitter, step->arguments[i], with_scalar(type, SCALAR_UINT))
                        : step->arguments[i];
        plain[i] = type_of(module, values[i]);
    }
    Id message_type = declare(module, SpvOpTypeStruct, 0, stored, count);
    lay_out_message(emitter, message_type, call, text_size);
    Id value_type = declare(module, SpvOpTypeStruct, 0, plain, count);
    Id message = append_instruction(emitter->builder, SpvOpCompositeConstruct, value_type, values, count)->id;
    terminate(emitter->builder, SpvOpAbortKHR, OPERANDS(message_type, message));
    return 0;
}
