/* Lowering starts here. lower_program emits the execution modes and the globals, and then each function that the entry
 * point reaches. statement.c builds the blocks, expression.c gives each expression an id, and place.c does the loads
 * and stores. Without -O every variable is in memory. With it, most locals are SSA values (variable.h). For an input
 * `x` and an output `colour`, 'float y = x * 2.0; colour = y;' gives:
 *
 *     without -O                             with -O
 *     %y = OpVariable %ptr_float Function
 *     %1 = OpLoad %float %x                  %1 = OpLoad %float %x
 *     %2 = OpFMul %float %1 %float_2         %2 = OpFMul %float %1 %float_2
 *          OpStore %y %2
 *     %3 = OpLoad %float %y
 *          OpStore %colour %3                     OpStore %colour %2
 *
 * With -O, the read of `y` just reuses the id that was assigned to it. */
#include "spvgen/lower/program.h"

#include "spvgen/debug/debug.h"
#include "spvgen/lower/expression.h"
#include "spvgen/lower/function.h"
#include "spvgen/lower/global.h"
#include "spvgen/lower/type.h"

static uint32_t storage_only_scalars(const Context *context, Location end)
{
    return (is_requested(context, FEATURE_int8_arithmetic, end) ? 0 : 1u << SCALAR_INT8 | 1u << SCALAR_UINT8) |
           (is_requested(context, FEATURE_int16_arithmetic, end) ? 0 : 1u << SCALAR_INT16 | 1u << SCALAR_UINT16) |
           (is_requested(context, FEATURE_float16_arithmetic, end) ? 0 : 1u << SCALAR_FLOAT16);
}

static void lower_mode(Emitter *emitter, const ExecutionMode *mode)
{
    Module *module = emitter->module;
    Words operands = {0};
    PUSH(emitter->arena, &operands, module->entry_point);
    PUSH(emitter->arena, &operands, mode->mode);
    for (uint32_t i = 0; i < mode->operand_count; i++)
        PUSH(emitter->arena, &operands,
             mode->takes_ids ? lower_value(emitter, mode->operands[i])
                             : (uint32_t)mode->operands[i]->constant->bits[0]);
    FOR_EACH(known, &module->modes)
        if ((*known)->count == operands.count &&
            memcmp((*known)->operands, operands.items, operands.count * sizeof(uint32_t)) == 0)
            return;
    /* The grammar may not know a mode that the shader gave by number. */
    SpvOp opcode = mode->takes_ids ? SpvOpExecutionModeId : SpvOpExecutionMode;
    add_instruction(module, &module->modes, opcode, 0, operands.items, operands.count)->literals =
        mode->takes_ids ? literal_bit(1) : ~literal_bit(0);
}

/* spirv-cross has no names for the specialization constants inside the WorkgroupSize built-in. So the shader's uses of
 * them become extractions from the whole vector. */
static void use_components(Emitter *emitter, const Expression *size, Id constant)
{
    for (uint32_t axis = 0; axis < size->operand_count; axis++) {
        if (size->operands[axis]->kind != EXPRESSION_VARIABLE)
            continue;
        Instruction *component =
            intern_global(emitter->module, SpvOpSpecConstantOp, type_id(emitter, SCALAR_TYPE(UINT)),
                          OPERANDS(SpvOpCompositeExtract, constant, axis));
        component->flags |= FLAG_CONSTANT | FLAG_SPECIALIZED;
        emitter->globals[size->operands[axis]->variable->index] = component->id;
    }
}

/* A specialized size is a constant with the WorkgroupSize decoration. SPIR-V 1.6 deprecates that for LocalSizeId. */
static void lower_workgroup_size(Emitter *emitter, const Expression *size)
{
    bool is_specialized = size->constness == CONSTNESS_SPECIALIZED,
         by_id = is_specialized && spirv_version(emitter->module) >= 16;
    lower_mode(emitter, &(ExecutionMode){by_id ? SpvExecutionModeLocalSizeId : SpvExecutionModeLocalSize,
                                         (const Expression *const *)size->operands, 3, by_id});
    if (is_specialized && !by_id) {
        Id constant = lower_value(emitter, size);
        definition(emitter->module, constant)->effect = EFFECT_ACTS;
        decorate(emitter->module, constant, OPERANDS(SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize));
        use_components(emitter, size, constant);
    }
}

/* TileShadingRateQCOM overrides the workgroup size, and forbids the LocalSize mode. As in glslc, a size that the shader
 * declared is still emitted, as a WorkgroupSize constant. */
static void lower_overridden_size(Emitter *emitter, const Expression *size)
{
    Module *module = emitter->module;
    const uint64_t *bits = size->constant->bits;
    bool is_specialized = size->constness == CONSTNESS_SPECIALIZED;
    if (spirv_version(module) >= 16 || (!is_specialized && (bits[0] | bits[1] | bits[2]) == 1))
        return;
    Id parts[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        parts[axis] = lower_value(emitter, size->operands[axis]);
    Instruction *constant =
        add_instruction(module, &module->globals, is_specialized ? SpvOpSpecConstantComposite : SpvOpConstantComposite,
                        type_id(emitter, size->type), parts, 3);
    constant->effect = EFFECT_ACTS;
    decorate(module, constant->id, OPERANDS(SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize));
}

/* Engines reflect on what a shader declares, so it stays in the module even if nothing uses it. */
static bool is_part_of_interface(const Options *options, const Variable *variable)
{
    if (options->combine_samplers && without_arrays(variable->type)->opcode == SpvOpTypeSampler)
        return false;
    if (variable->constness)
        return variable->name && has_constant_id(variable);
    bool is_builtin = variable->builtin && variable->builtin->builtin != SpvBuiltInMax;
    return !is_builtin && variable->storage_class != SpvStorageClassPrivate &&
           variable->storage_class != SpvStorageClassWorkgroup;
}

/* Even an optimized module keeps its outputs, which the next stage may declare as inputs. */
static bool stays_if_unused(const Options *options, const Variable *variable)
{
    bool is_bound = variable->constness || variable->assigned->binding.is_set;
    return !options->optimization || variable->storage_class == SpvStorageClassOutput ||
           (options->preserve_bindings && is_bound);
}

static void lower_globals(Emitter *emitter)
{
    const Options *options = &emitter->context->options;
    FOR_EACH(entry, &emitter->program->globals) {
        const Variable *variable = *entry;
        if (variable->is_kept || is_part_of_interface(options, variable)) {
            Id id = global_id(emitter, variable);
            if (variable->is_kept || stays_if_unused(options, variable))
                definition(emitter->module, id)->effect = EFFECT_ACTS;
        } else if (variable->constness == CONSTNESS_SPECIALIZED || is_described_constant(emitter, variable)) {
            global_id(emitter, variable); /* in order, so that a long chain of constants needs no deep recursion */
        }
    }
}

Module *lower_program(Context *context, Program *program)
{
    Arena *arena = context->arena;
    Module *module = new_module(context);
    Builder builder = {
        .module = module, .simplifies = context->options.optimization, .shares = promotes_variables(&context->options)};
    Emitter emitter = {.context = context,
                       .arena = arena,
                       .program = program,
                       .promotes = builder.shares,
                       .module = module,
                       .builder = &builder,
                       .ssa = {.builder = &builder, .report_write = note_value}};
    emitter.globals = NEW_ARRAY(arena, Id, program->globals.count);
    emitter.functions = NEW_ARRAY(arena, FunctionState, program->functions.count);
    if (context->options.optimization)
        emitter.usage = find_usage(arena, program);
    begin_region(&builder);
    begin_debug_notes(module, program, emitter.globals);

    module->execution_model = program->stage->model;
    module->entry_point_name = context->options.entry_point ? context->options.entry_point : "main";
    module->storage_only = storage_only_scalars(context, program->end.begin);
    module->memory_model = has_vulkan_memory_model(program) ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450;
    need_declared(module, 0, program->stage->declares);
    module->entry_point = is_library(program) ? 0 : function_id(&emitter, program->main, NULL);
    if (is_library(program))
        need_capability(module, 0, SpvCapabilityLinkage);
    add_instruction(
        module, &module->sources, SpvOpSource, 0,
        OPERANDS(context->profile == PROFILE_ES ? SpvSourceLanguageESSL : SpvSourceLanguageGLSL, context->version));
    if (program->pragmas.variable_pointers)
        need_capability(module, 0, SpvCapabilityVariablePointers);
    if (program->pragmas.wide_indexing)
        lower_mode(&emitter, &(ExecutionMode){.mode = SpvExecutionModeShader64BitIndexingEXT});
    FOR_EACH(declares, &program->declares)
        need_declared(module, 0, *declares);
    FOR_EACH(capability, &program->requests.capabilities)
        need_capability(module, 0, *capability);
    FOR_EACH(extension, &program->requests.extensions)
        PUSH(arena, &module->extensions, *extension);

    if (has_mode(program, SpvExecutionModeTileShadingRateQCOM) && !is_library(program))
        lower_overridden_size(&emitter, program->workgroup_size);
    else if (program->workgroup_size && !is_library(program))
        lower_workgroup_size(&emitter, program->workgroup_size);
    lower_globals(&emitter);
    FOR_EACH(mode, &program->modes)
        if (!is_library(program))
            lower_mode(&emitter, mode);
    lower_called_functions(&emitter);
    return module;
}
