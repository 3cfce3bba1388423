/* GL_EXT_spirv_intrinsics: writes out the decorations and instructions that a shader gave by number. */
#include "spvgen/lower/expression.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/place.h"
#include "spvgen/lower/qualifier.h"
#include "spvgen/lower/type.h"

static uint32_t literal_word(const Expression *value)
{
    uint32_t words[2];
    scalar_words(value->type->scalar, value->constant->bits[0], words);
    return words[0];
}

static void push_decoration_operand(Emitter *emitter, Words *words, const Expression *operand, bool is_id)
{
    if (operand->kind == EXPRESSION_STRING)
        append_string(emitter->arena, words, operand->string);
    else
        PUSH(emitter->arena, words,
             !is_id               ? literal_word(operand)
             : operand->constness ? lower_as_constant(emitter, operand)
                                  : global_id(emitter, operand->variable));
}

static void add_decoration(Emitter *emitter, const Annotation *decoration, const uint32_t *target, uint32_t count)
{
    static const SpvOp opcodes[QUALIFIER_COUNT][2] = {
        [QUALIFIER_spirv_decorate] = {SpvOpDecorate, SpvOpMemberDecorate},
        [QUALIFIER_spirv_decorate_id] = {SpvOpDecorateId},
        [QUALIFIER_spirv_decorate_string] = {SpvOpDecorateString, SpvOpMemberDecorateString},
    };
    SpvOp opcode = opcodes[decoration->word][count - 1];
    if (!opcode || decoration->number == SpvDecorationBuiltIn) /* decorate_variable and decorate_struct add that one */
        return;
    Words words = {0};
    for (uint32_t i = 0; i <= count; i++)
        PUSH(emitter->arena, &words, i < count ? target[i] : decoration->number);
    for (uint32_t i = 0; i < decoration->operand_count; i++)
        push_decoration_operand(emitter, &words, decoration->operands[i], opcode == SpvOpDecorateId);
    add_instruction(emitter->module, &emitter->module->annotations, opcode, 0, words.items, words.count)->literals =
        opcode == SpvOpDecorateId ? literal_bit(1) : ~literal_bit(0);
}

static uint32_t lower_argument(Emitter *emitter, const Qualifiers *parameter, const Expression *argument)
{
    if (HAS_QUALIFIER(parameter, spirv_literal))
        return literal_word(argument);
    if (!HAS_QUALIFIER(parameter, spirv_by_reference) && parameter->storage == QUALIFIER_in)
        return lower_as_constant(emitter, argument);
    Place place;
    lower_place(emitter, argument, &place);
    return place_pointer(emitter, &place);
}

/* The interpolation functions take a pointer, however the shader declared them. */
static bool interpolates(const Annotation *intrinsic, const Expression *first_argument)
{
    if (!intrinsic->set || access_root(first_argument)->kind != EXPRESSION_VARIABLE ||
        access_root(first_argument)->variable->storage_class != SpvStorageClassInput)
        return false;
    return strcmp(intrinsic->set, "SPV_AMD_shader_explicit_vertex_parameter") == 0 ||
           (strcmp(intrinsic->set, "GLSL.std.450") == 0 && intrinsic->number >= GLSLstd450InterpolateAtCentroid &&
            intrinsic->number <= GLSLstd450InterpolateAtOffset);
}

static Id lower_spirv_instruction(Emitter *emitter, const Expression *expression)
{
    const Function *function = expression->function;
    const Annotation *intrinsic = find_annotation(&function->result_qualifiers, QUALIFIER_spirv_instruction);
    Words operands = {0};
    LiteralMask literals = 0;
    if (intrinsic->set) {
        PUSH(emitter->arena, &operands, import_set(emitter->module, intrinsic->set));
        PUSH(emitter->arena, &operands, intrinsic->number);
        literals = literal_bit(1);
    }
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        Qualifiers parameter = function->locals.items[i]->qualifiers;
        if (i == 0 && interpolates(intrinsic, expression->operands[0]))
            parameter.words |= QUALIFIER_BIT(spirv_by_reference);
        literals |= HAS_QUALIFIER(&parameter, spirv_literal) ? literal_bit(operands.count) : 0;
        PUSH(emitter->arena, &operands, lower_argument(emitter, &parameter, expression->operands[i]));
    }
    SpvOp opcode = intrinsic->set ? SpvOpExtInst : intrinsic->number;
    bool has_result = function->result != VOID_TYPE || opcode_row(opcode)->has_type;
    Id type = has_result ? type_id(emitter, function->result) : 0;
    Instruction *instruction = append_instruction(emitter->builder, opcode, type, operands.items, operands.count);
    /* The grammar may not know the opcode, or may say otherwise than the shader. */
    instruction->type = type;
    instruction->literals = literals;
    if (has_result && !instruction->id)
        assign_id(emitter->module, instruction);
    instruction->effect = EFFECT_ACTS; /* its side effects are unknown */
    if (has_result)
        apply_annotations(emitter, instruction->id, &function->result_qualifiers);
    return instruction->id;
}

const QualifierLowering spirv_lowering = {.decorate = add_decoration, .call = lower_spirv_instruction};
