#include "spvgen/ir/builder.h"

#include "sema/folding/fold.h"
#include "spvgen/ir/memory.h"
#include "spvgen/ir/simplify.h"

enum { MOST_FOLDED_OPERANDS = 4 };

static Instruction *append_with_effect(Builder *builder, Effect effect, const Request *request)
{
    Module *module = builder->module;
    Instruction *instruction =
        new_instruction(module, request->opcode, request->type, request->operands, request->count);
    instruction->effect = effect;
    instruction->region = builder->region;
    instruction->site = builder->site;
    if (builder->relaxed && takes_relaxed_precision(module, instruction->type))
        relax(module, instruction);

    if (builder->block)
        PUSH(module->arena, &builder->code->body, instruction);
    if (effect != EFFECT_PURE && builder->shares)
        note_effect(builder, instruction);
    return instruction;
}

Instruction *append_instruction(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    return append_with_effect(builder, opcode_row(opcode)->effect, &(Request){opcode, type, operands, count});
}

static Id fold(Module *module, Operation operation, const Type *type, const uint32_t *operands, uint32_t count)
{
    const Constant *constants[MOST_FOLDED_OPERANDS];
    for (uint32_t i = 0; i < count; i++)
        if (i == MOST_FOLDED_OPERANDS || !(constants[i] = constant_of(module, operands[i])))
            return 0;
    const Constant *folded =
        type && is_numeric(type) ? fold_operation(module->arena, operation, type, constants, count) : NULL;
    return folded ? numeric_constant_id(module, folded) : 0;
}

/* SPIR-V, OpSpecConstantOp: what a module with the Shader capability may specialize. */
static bool is_specializable(const Module *module, SpvOp opcode)
{
    static const uint16_t ranges[][2] = {
        {SpvOpVectorShuffle, SpvOpVectorShuffle},
        {SpvOpCompositeExtract, SpvOpCompositeExtract},
        {SpvOpSConvert, SpvOpFConvert},
        {SpvOpSNegate, SpvOpSNegate},
        {SpvOpIAdd, SpvOpIAdd},
        {SpvOpISub, SpvOpISub},
        {SpvOpIMul, SpvOpIMul},
        {SpvOpUDiv, SpvOpSDiv},
        {SpvOpUMod, SpvOpSMod},
        {SpvOpLogicalEqual, SpvOpSLessThanEqual},
        {SpvOpShiftRightLogical, SpvOpNot},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (opcode >= ranges[i][0] && opcode <= ranges[i][1])
            return true;
    return opcode == SpvOpUConvert && spirv_version(module) >= 14;
}

static Id intern_constant(Module *module, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count,
                          uint8_t flags)
{
    Instruction *instruction = intern_global(module, opcode, type, operands, count);
    instruction->flags |= FLAG_CONSTANT | flags;
    return instruction->id;
}

/* OpCompositeConstruct may build a vector from smaller vectors, but OpConstantComposite takes only scalars, so
 * vector operands are split. */
static Id construct_constant(Builder *builder, const Request *request, const Type *type, uint8_t flags)
{
    Module *module = builder->module;
    const uint32_t *parts = request->operands;
    uint32_t count = request->count, scalars[4];
    if (type && type->kind == TYPE_VECTOR) {
        count = 0;
        for (uint32_t i = 0; i < request->count; i++)
            for (uint32_t j = 0, size = source_type_of(module, parts[i])->rows; j < size; j++)
                scalars[count++] = size == 1 ? parts[i] : emit_extract(builder, parts[i], j);
        parts = scalars;
    }
    Instruction *composite =
        definition(module, intern_constant(module, flags ? SpvOpSpecConstantComposite : SpvOpConstantComposite,
                                           request->type, parts, count, flags));
    if (composite->constant || !type || !is_numeric(type))
        return composite->id;
    const Constant *constants[4];
    for (uint32_t i = 0; i < count; i++)
        if (!(constants[i] = constant_of(module, parts[i])))
            return composite->id;
    composite->constant = fold_constructor(module->arena, type, constants, count);
    return composite->id;
}

/* Whether a composite of specialization constants stays an OpSpecConstantComposite inside a function.
 * spirv-cross turns that into a global `const`, which glslang can compile again only if it is a vector of
 * integers, Booleans or 32-bit floats. So the other types are built at run time, except arrays of int vectors,
 * since texel offsets must be constant. */
static bool keeps_spec_constant_composite(const Type *type)
{
    if (type && type->kind == TYPE_ARRAY)
        return type->element->kind == TYPE_VECTOR && type->element->scalar == SCALAR_INT;
    return type && type->kind == TYPE_VECTOR && (!is_float(type->scalar) || type->scalar == SCALAR_FLOAT);
}

/* A quick test that spares most instructions the cost of operand_constness. */
static inline bool begins_with_constant(const Module *module, const Request *request)
{
    return request->opcode != SpvOpExtInst && request->count &&
           definition(module, request->operands[0])->flags & FLAG_CONSTANT;
}

/* FLAG_CONSTANT if every operand is a constant, with FLAG_SPECIALIZED if any of them is specialized; else 0. */
static uint8_t operand_constness(const Module *module, const Request *request)
{
    LiteralMask literals = find_literals(request->opcode, request->operands, request->count);
    uint8_t all = FLAG_CONSTANT, any = 0;
    for (uint32_t i = 0; i < request->count; i++)
        if (!is_literal_operand(literals, i)) {
            all &= definition(module, request->operands[i])->flags;
            any |= definition(module, request->operands[i])->flags & FLAG_SPECIALIZED;
        }
    return all ? all | any : 0;
}

/* If every operand is constant, returns the result as a constant: folded, or a specialization constant if an operand is
 * one. Returns 0 if it has to be computed at run time. */
static Id evaluate_constant(Builder *builder, const Request *request)
{
    Module *module = builder->module;
    uint8_t constness = operand_constness(module, request), any = constness & FLAG_SPECIALIZED;
    const Type *type = definition(module, request->type)->source_type;
    if (!constness || (type && type->contains & module->storage_only))
        return 0;
    bool is_in_function = builder->block && !builder->needs_constant;
    if (request->opcode == SpvOpCompositeConstruct)
        return any && is_in_function && !keeps_spec_constant_composite(type)
                   ? 0
                   : construct_constant(builder, request, type, any);
    if (request->opcode == SpvOpCompositeConstructReplicateEXT)
        return any && is_in_function
                   ? 0
                   : intern_constant(module,
                                     any ? SpvOpSpecConstantCompositeReplicateEXT : SpvOpConstantCompositeReplicateEXT,
                                     request->type, request->operands, 1, any);
    if (!any)
        return find_literals(request->opcode, request->operands, request->count)
                   ? 0
                   : fold(module, request->opcode, type, request->operands, request->count);
    if (!is_specializable(module, request->opcode) ||
        (type && type->contains & (CONTAINS_GENERIC | CONTAINS_CONTAINER)))
        return 0;
    /* Mesa specializes OpSelect component by component, so a scalar condition would reach only component 0. */
    if (request->opcode == SpvOpSelect && (!type || type->kind != source_type_of(module, request->operands[0])->kind))
        return 0;
    uint32_t *operands = arena_reserve(module->arena, (request->count + 1) * sizeof(uint32_t));
    operands[0] = request->opcode;
    copy_bytes(operands + 1, request->operands, request->count * sizeof(uint32_t));
    return intern_constant(module, SpvOpSpecConstantOp, request->type, operands, request->count + 1, FLAG_SPECIALIZED);
}

bool dominates_insertion_point(const Builder *builder, const Instruction *instruction)
{
    return !(instruction->flags & FLAG_REPLACED) && builder->module->open_regions.items[instruction->region];
}

/* A relaxed result cannot serve where full precision is wanted; the other way round is always allowed. */
static bool can_reuse(const Builder *builder, const Instruction *known)
{
    return known && dominates_insertion_point(builder, known) && (builder->relaxed || !(known->flags & FLAG_RELAXED));
}

static Id share(Builder *builder, const Request *request)
{
    Module *module = builder->module;
    uint32_t hash = hash_instruction(request->opcode, request->type, request->operands, request->count);
    Instruction *known = find_shared(module, hash, request->opcode, request->type, request->operands, request->count);
    if (can_reuse(builder, known))
        return known->id;
    Instruction *instruction = append_with_effect(builder, EFFECT_PURE, request);
    share_instruction(module, instruction, hash, known);
    return instruction->id;
}

Id emit_simplified(Builder *builder, const Request *request)
{
    Id constant = begins_with_constant(builder->module, request) ? evaluate_constant(builder, request) : 0;
    if (constant)
        return constant;
    return builder->shares && builder->block ? share(builder, request)
                                             : append_with_effect(builder, EFFECT_PURE, request)->id;
}

static inline Simplifier *choose_simplifier(const Module *module, const Request *request)
{
    switch (request->opcode) {
    case SpvOpCompositeExtract:
        return is_vector_type(module, type_of(module, request->operands[0])) ? simplify_component : simplify_extract;
    case SpvOpCompositeInsert:
        return is_vector_type(module, request->type) ? simplify_vector : simplify_insert;
    case SpvOpCompositeConstruct:
        return is_vector_type(module, request->type) ? simplify_vector : simplify_construct;
    case SpvOpVectorShuffle:
        return simplify_vector;
    default:
        return simplify_algebra;
    }
}

Id emit_with_effect(Builder *builder, Effect effect, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    Request request = {opcode, type, operands, count};
    const Module *module = builder->module;
    if (effect != EFFECT_PURE ||
        !(builder->simplifies || (begins_with_constant(module, &request) && operand_constness(module, &request))))
        return append_with_effect(builder, effect, &request)->id;
    Id simpler = choose_simplifier(module, &request)(builder, &request);
    return simpler ? simpler : emit_simplified(builder, &request);
}

Id emit(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    return emit_with_effect(builder, opcode_row(opcode)->effect, opcode, type, operands, count);
}

Id emit_operation(Builder *builder, Operation operation, Id type, const uint32_t *operands, uint32_t count)
{
    if (!(operation & EXTENDED_BIT))
        return emit(builder, operation, type, operands, count);
    Module *module = builder->module;
    Id folded = fold(module, operation, definition(module, type)->source_type, operands, count);
    if (folded)
        return folded;
    InstructionSet set = (operation & ~EXTENDED_BIT) / NUMBERS_PER_SET;
    const InstructionSetRow *row = &instruction_set_rows[set];
    if (!module->instruction_sets[set]) {
        module->instruction_sets[set] = import_set(module, definition_text + row->import);
        need_declared(module, module->instruction_sets[set], row->declares);
    }
    uint32_t room[2 + MOST_STEP_OPERANDS];
    uint32_t *words = count <= MOST_STEP_OPERANDS ? room : arena_reserve(module->arena, (2 + count) * sizeof *words);
    words[0] = module->instruction_sets[set];
    words[1] = operation % NUMBERS_PER_SET;
    copy_bytes(words + 2, operands, count * sizeof *words);
    /* An instruction that takes a pointer, as those that interpolate do, depends on more than its operands. */
    bool observes = row->traits & TRAIT_pure && count &&
                    definition(module, type_of(module, operands[0]))->opcode == SpvOpTypePointer;
    return emit_with_effect(builder,
                            !(row->traits & TRAIT_pure) ? EFFECT_ACTS
                            : observes                  ? EFFECT_OBSERVES
                                                        : EFFECT_PURE,
                            SpvOpExtInst, type, words, 2 + count);
}

static Id fold_request(Builder *builder, const Request *request)
{
    Module *module = builder->module;
    if (request->opcode != SpvOpExtInst) {
        Id simpler = choose_simplifier(module, request)(builder, request);
        return simpler || !begins_with_constant(module, request) ? simpler : evaluate_constant(builder, request);
    }
    return request->operands[0] == module->instruction_sets[SET_standard]
               ? fold(module, EXTENDED(standard, request->operands[1]), definition(module, request->type)->source_type,
                      request->operands + 2, request->count - 2)
               : 0;
}

/* The instruction keeps its id unless it is replaced, because decorations and ConditionalNeeds refer to the id. */
void fold_again(Builder *builder, Instruction *instruction)
{
    Module *module = builder->module;
    Request request = {instruction->opcode, instruction->type, instruction->operands, instruction->count};
    unshare_instruction(module, instruction);
    builder->relaxed = instruction->flags & FLAG_RELAXED;
    Id folded = fold_request(builder, &request);
    uint32_t hash = hash_instruction(request.opcode, request.type, request.operands, request.count);
    Instruction *known = find_shared(module, hash, request.opcode, request.type, request.operands, request.count);
    if (folded) {
        replace_instruction(instruction, folded);
    } else if (can_reuse(builder, known)) {
        known->flags |= instruction->flags & FLAG_NONUNIFORM;
        replace_instruction(instruction, known->id);
    } else {
        instruction->site = builder->site;
        PUSH(module->arena, &builder->code->body, instruction);
        share_instruction(module, instruction, hash, known);
    }
}

BuilderMark mark_builder(Builder *builder)
{
    builder->last_mark = builder->time;
    return (BuilderMark){builder->block, builder->code->body.count};
}

void rewind_builder(Builder *builder, BuilderMark mark)
{
    Instructions *body = &builder->code->body;
    uint32_t outer = begin_region(builder);
    while (body->count > mark.instruction_count) {
        Instruction *discarded = body->items[--body->count];
        if (!(discarded->flags & FLAG_REPLACED))
            discarded->region = builder->region;
    }
    end_region(builder, outer); /* they are now in a closed region, so none of them is reused */
    builder->block = mark.block;
    forget_memory(builder);
}

void terminate(Builder *builder, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    append_instruction(builder, opcode, 0, operands, count);
    builder->block = 0;
}

Id new_label(Builder *builder)
{
    return new_instruction(builder->module, SpvOpLabel, 0, NULL, 0)->id;
}

void place_label(Builder *builder, Id label)
{
    PUSH(builder->module->arena, &builder->code->body, definition(builder->module, label));
    builder->block = label;
}

uint32_t begin_region(Builder *builder)
{
    uint32_t outer = builder->region;
    builder->region = builder->module->open_regions.count;
    PUSH(builder->module->arena, &builder->module->open_regions, true);
    return outer;
}

void end_region(Builder *builder, uint32_t outer)
{
    builder->module->open_regions.items[builder->region] = false;
    builder->region = outer;
}

Id new_local(Builder *builder, Id type, Id initializer)
{
    Module *module = builder->module;
    Instruction *variable = add_instruction(module, &builder->code->prologue, SpvOpVariable,
                                            pointer_type_id(module, SpvStorageClassFunction, type),
                                            (uint32_t[]){SpvStorageClassFunction, initializer}, initializer ? 2 : 1);
    variable->effect = EFFECT_OBSERVES;
    return variable->id;
}

Id part_type_id(const Module *module, Id type, uint32_t index)
{
    const Instruction *declaration = definition(module, type);
    return declaration->operands[declaration->opcode == SpvOpTypeStruct ? index : 0];
}

Id emit_extract(Builder *builder, Id composite, uint32_t index)
{
    return EMIT(builder, SpvOpCompositeExtract,
                part_type_id(builder->module, type_of(builder->module, composite), index), composite, index);
}

Id emit_splat(Builder *builder, Id value, uint32_t size)
{
    const Type *type = source_type_of(builder->module, value);
    if (size == 1 || type->kind != TYPE_SCALAR)
        return value;
    return emit(builder, SpvOpCompositeConstruct, numeric_type_id(builder->module, vector_type(type->scalar, size)),
                (uint32_t[]){value, value, value, value}, size);
}

/* The flag goes on an OpCopyObject, because the value itself may be shared with uses that are uniform. Every other
 * OpCopyObject bypasses sharing, so none of those can get the flag by accident. */
Id emit_nonuniform(Builder *builder, Id value)
{
    Module *module = builder->module;
    module->has_nonuniform = true;
    Instruction *instruction = definition(module, value);
    if (instruction->opcode != SpvOpSampledImage && !(instruction->flags & FLAG_NONUNIFORM))
        instruction =
            definition(module, emit_simplified(builder, &(Request){SpvOpCopyObject, instruction->type, &value, 1}));
    instruction->flags |= FLAG_NONUNIFORM;
    return instruction->id;
}
