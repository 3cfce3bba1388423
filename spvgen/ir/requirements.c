/* Works out the capabilities and extensions that a swept module needs, from the SPIR-V grammar and from the
 * ConditionalNeeds that lowering recorded.
 *
 * Sometimes the grammar lists alternatives, any one of which will do. Such a choice is put off until all
 * the definite needs are declared. If one of those already satisfies it, it adds nothing; otherwise it adds
 * its first alternative. */
#include "spvgen/ir/module.h"

typedef VECTOR(uint16_t) Choices; /* offsets in `need_lists` */

typedef struct {
    Module *module;
    Words implied; /* the declared capabilities, and all that they imply */
    Choices capability_choices, extension_choices;
    uint32_t present_scalars, computed_scalars; /* a bit for each Scalar */
    uint64_t seen_decorations,
        seen_storage_classes; /* a bit for each value below 64 that need not be looked up again */
    bool is_member_decoration;
} Requirements;

static bool contains(const Words *words, uint32_t word)
{
    FOR_EACH(item, words)
        if (*item == word)
            return true;
    return false;
}

bool has_capability(const Module *module, SpvCapability capability)
{
    return contains(&module->capabilities, capability);
}

static const char *extension_text(SpirvExtension extension)
{
    return grammar_text + spirv_extension_names[extension];
}

static bool has_extension(const Module *module, SpirvExtension extension)
{
    FOR_EACH(name, &module->extensions)
        if (strcmp(*name, extension_text(extension)) == 0)
            return true;
    return false;
}

static void add_extension(Module *module, SpirvExtension extension)
{
    if (!has_extension(module, extension))
        PUSH(module->arena, &module->extensions, extension_text(extension));
}

static void add_choice(Arena *arena, Choices *choices, uint16_t list)
{
    FOR_EACH(known, choices)
        if (*known == list)
            return;
    PUSH(arena, choices, list);
}

/* Sema has refused whatever no extension can bring to the target. */
static void require_version(Requirements *requirements, Need need)
{
    if (need.version > spirv_version(requirements->module) && need.extensions)
        add_choice(requirements->module->arena, &requirements->extension_choices, need.extensions);
}

/* For a capability, the grammar's list of capabilities means those that declaring it implies. */
static void imply(Requirements *requirements, uint32_t capability)
{
    if (contains(&requirements->implied, capability))
        return;
    PUSH(requirements->module->arena, &requirements->implied, capability);
    const EnumerantRow *row = find_enumerant(OPERAND_Capability, capability);
    for (const uint16_t *implied = &need_lists[row ? row->need.capabilities : 0]; *implied != END_OF_NEEDS; implied++)
        imply(requirements, *implied);
}

static void add_capability(Requirements *requirements, uint32_t capability)
{
    Module *module = requirements->module;
    if (has_capability(module, capability))
        return;
    PUSH(module->arena, &module->capabilities, capability);
    imply(requirements, capability);
    const EnumerantRow *row = find_enumerant(OPERAND_Capability, capability);
    if (row)
        require_version(requirements, (Need){row->need.version, 0, row->need.extensions});
}

static void require(Requirements *requirements, Need need)
{
    const uint16_t *list = &need_lists[need.capabilities];
    if (need.capabilities && list[1] != END_OF_NEEDS)
        add_choice(requirements->module->arena, &requirements->capability_choices, need.capabilities);
    else if (need.capabilities && list[0] != SpvCapabilityMatrix)
        add_capability(requirements, list[0]);
    require_version(requirements, need);
}

static void require_enumerant(void *user, OperandKind kind, const EnumerantRow *enumerant)
{
    Requirements *requirements = user;
    uint64_t bit = enumerant->value < 64 ? (uint64_t)1 << enumerant->value : 0;
    if (kind == OPERAND_StorageClass)
        requirements->seen_storage_classes |= bit;
    if (kind == OPERAND_Decoration &&
        (!enumerant->parameter_count || operand_rows[enumerant->parameters].kind == OPERAND_LITERAL))
        requirements->seen_decorations |= bit;
    /* gl_PerVertex always has these two members; lowering asks for their capabilities if they are used. */
    if (!(requirements->is_member_decoration && kind == OPERAND_BuiltIn &&
          (enumerant->value == SpvBuiltInClipDistance || enumerant->value == SpvBuiltInCullDistance)))
        require(requirements, enumerant->need);
}

static bool has_only_seen_enumerants(const Requirements *requirements, const Instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    bool decorates = opcode == SpvOpDecorate || opcode == SpvOpMemberDecorate;
    if (!decorates && opcode != SpvOpVariable && opcode != SpvOpTypePointer)
        return false;
    uint32_t value = instruction->operands[decorates + (opcode == SpvOpMemberDecorate)];
    return value < 64 && (decorates ? requirements->seen_decorations : requirements->seen_storage_classes) >> value & 1;
}

static uint32_t scalars_in(const Module *module, Id type)
{
    const Type *source = definition(module, type)->source_type;
    return source ? source->contains : 0;
}

/* SPV_KHR_16bit_storage and SPV_KHR_8bit_storage: anything but moving and resizing a value computes with it.
 * They do not cover the texels of an image either. */
static void note_computed_scalars(Requirements *requirements, const Instruction *instruction)
{
    const Module *module = requirements->module;
    SpvOp opcode = instruction->opcode;
    uint32_t scalars = scalars_in(module, opcode == SpvOpTypeImage ? instruction->operands[0] : instruction->type);
    for (uint32_t i = 0; i < instruction->count; i++)
        if (!is_literal_operand(instruction->literals, i))
            scalars |= scalars_in(module, type_of(module, instruction->operands[i]));
    bool only_moves = opcode == SpvOpLoad || opcode == SpvOpStore || opcode == SpvOpCopyObject ||
                      opcode == SpvOpFConvert || opcode == SpvOpSConvert || opcode == SpvOpUConvert;
    if (!only_moves || scalars & (CONTAINS_ARRAY | CONTAINS_STRUCT))
        requirements->computed_scalars |= scalars;
}

static SpvCapability dot_product_input(const Type *operand)
{
    if (operand->kind == TYPE_SCALAR)
        return SpvCapabilityDotProductInput4x8BitPacked;
    return operand->rows == 4 && scalar_width(operand->scalar) == 8 ? SpvCapabilityDotProductInput4x8Bit
                                                                    : SpvCapabilityDotProductInputAll;
}

/* On a vector, OpAtomicFAddEXT comes from SPV_NV_shader_atomic_fp16_vector, and does not need the extension that the
 * grammar names for it. */
static Need opcode_need(const Module *module, const Instruction *instruction)
{
    Need need = opcode_row(instruction->opcode)->need;
    if (instruction->opcode == SpvOpAtomicFAddEXT && source_type_of(module, instruction->id)->kind == TYPE_VECTOR)
        need.extensions = 0;
    return need;
}

/* Ray flags are passed as an id, so the grammar does not see them. If they are constant, the flag for opacity micromaps
 * needs its capability. */
static void require_ray_flags(Requirements *requirements, const Instruction *instruction)
{
    const Constant *flags =
        constant_of(requirements->module, instruction->operands[instruction->opcode == SpvOpTraceRayKHR ? 1 : 2]);
    if (flags && flags->bits[0] & SpvRayFlagsForceOpacityMicromap2StateEXTMask)
        add_capability(requirements, SpvCapabilityRayTracingOpacityMicromapEXT);
}

static void require_for_opcode(Requirements *requirements, const Instruction *instruction, const OpcodeRow *row)
{
    require(requirements, opcode_need(requirements->module, instruction));
    if (instruction->opcode == SpvOpTraceRayKHR || instruction->opcode == SpvOpRayQueryInitializeKHR)
        require_ray_flags(requirements, instruction);
    if (need_lists[row->need.capabilities] == SpvCapabilityDotProduct && instruction->count) {
        const Type *input = source_type_of(requirements->module, instruction->operands[0]);
        if (input)
            add_capability(requirements, dot_product_input(input));
    }
}

static void require_list(Requirements *requirements, const Instructions *list)
{
    FOR_EACH(entry, list) {
        const Instruction *instruction = *entry;
        const OpcodeRow *row = opcode_row(instruction->opcode);
        if (row->need.capabilities || row->need.version > 10)
            require_for_opcode(requirements, instruction, row);
        /* SPV_AMD_shader_ballot: the capability Groups covers its instructions' group operations. */
        if (instruction->literals && row->has_enumerants && !has_only_seen_enumerants(requirements, instruction) &&
            need_lists[row->need.capabilities] != SpvCapabilityGroups) {
            requirements->is_member_decoration = instruction->opcode == SpvOpMemberDecorate;
            walk_operands(instruction->opcode, instruction->operands, instruction->count, require_enumerant,
                          requirements);
        }
        if (instruction->flags & FLAG_NONUNIFORM)
            add_capability(requirements, SpvCapabilityShaderNonUniform);
        if (instruction->opcode == SpvOpTypeInt || instruction->opcode == SpvOpTypeFloat)
            requirements->present_scalars |= instruction->source_type->contains;
        else if (requirements->present_scalars & ~requirements->computed_scalars & (CONTAINS_8_BIT | CONTAINS_16_BIT))
            note_computed_scalars(requirements, instruction);
    }
}

/* An 8-bit or 16-bit type that a storage capability covers needs Int8, Int16 or Float16 only if the module computes
 * with it. The 64-bit types have no storage capability, which the empty range from 1 to 0 says. */
static void require_scalars(Requirements *requirements)
{
    static const struct {
        uint32_t scalars;
        SpvCapability arithmetic, first_storage, last_storage;
    } rows[] = {
        {1u << SCALAR_INT8 | 1u << SCALAR_UINT8, SpvCapabilityInt8, SpvCapabilityStorageBuffer8BitAccess,
         SpvCapabilityStoragePushConstant8},
        {1u << SCALAR_INT16 | 1u << SCALAR_UINT16, SpvCapabilityInt16, SpvCapabilityStorageBuffer16BitAccess,
         SpvCapabilityStorageInputOutput16},
        {1u << SCALAR_FLOAT16, SpvCapabilityFloat16, SpvCapabilityStorageBuffer16BitAccess,
         SpvCapabilityStorageInputOutput16},
        {1u << SCALAR_INT64 | 1u << SCALAR_UINT64, SpvCapabilityInt64, 1, 0},
        {1u << SCALAR_DOUBLE, SpvCapabilityFloat64, 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        bool is_stored = false;
        for (SpvCapability storage = rows[i].first_storage; storage <= rows[i].last_storage; storage++)
            is_stored |= has_capability(requirements->module, storage);
        if (rows[i].scalars & (is_stored ? requirements->computed_scalars : requirements->present_scalars))
            add_capability(requirements, rows[i].arithmetic);
    }
}

static void add_mode(Module *module, uint32_t mode)
{
    FOR_EACH(known, &module->modes)
        if ((*known)->operands[1] == mode)
            return;
    add_instruction(module, &module->modes, SpvOpExecutionMode, 0, OPERANDS(module->entry_point, mode));
}

static void apply_needs(Requirements *requirements)
{
    Module *module = requirements->module;
    FOR_EACH(need, &module->needs) {
        if (need->user && !(definition(module, resolve(module, need->user))->flags & FLAG_LIVE))
            continue;
        if (need->declared.kind == DECLARED_CAPABILITY)
            add_capability(requirements, need->declared.value);
        else if (need->declared.kind == DECLARED_EXTENSION)
            add_extension(module, need->declared.value);
        else if (module->entry_point)
            add_mode(module, need->declared.value);
    }
}

static void settle_choices(Requirements *requirements, const Choices *choices, bool of_capabilities)
{
    for (uint32_t i = 0; i < choices->count; i++) {
        const uint16_t *best = &need_lists[choices->items[i]], *item = best;
        while (*item != END_OF_NEEDS && !(of_capabilities ? contains(&requirements->implied, *item)
                                                          : has_extension(requirements->module, *item)))
            item++;
        if (*item == END_OF_NEEDS && of_capabilities)
            add_capability(requirements, *best);
        else if (*item == END_OF_NEEDS)
            add_extension(requirements->module, *best);
    }
}

void derive_requirements(Module *module)
{
    Requirements requirements = {.module = module};
    add_capability(&requirements, SpvCapabilityShader);
    require_enumerant(&requirements, OPERAND_ExecutionModel,
                      find_enumerant(OPERAND_ExecutionModel, module->execution_model));
    require_enumerant(&requirements, OPERAND_MemoryModel, find_enumerant(OPERAND_MemoryModel, module->memory_model));
    apply_needs(&requirements);
    require_list(&requirements, &module->modes);
    require_list(&requirements, &module->annotations);
    require_list(&requirements, &module->globals);
    FOR_EACH(code, &module->functions) {
        require_list(&requirements, &(*code)->prologue);
        require_list(&requirements, &(*code)->body);
    }
    require_scalars(&requirements);
    settle_choices(&requirements, &requirements.capability_choices, true);
    settle_choices(&requirements, &requirements.extension_choices, false);
}
