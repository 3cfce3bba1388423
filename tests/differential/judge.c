#include "tests/differential/judge.h"

#include <inttypes.h>
#include <spirv-tools/libspirv.h>

#include "tests/differential/buffer.h"
#include "tests/execute/vulkan/job.h"

/* Returns what is wrong with the module, or NULL. */
static const char *validate(Arena *arena, const Compiled *compiled)
{
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_2);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spv_diagnostic diagnostic = NULL;
    const char *fault = NULL;
    if (spvValidateWithOptions(context, options, &(spv_const_binary_t){compiled->words, compiled->word_count},
                               &diagnostic) != SPV_SUCCESS)
        fault = arena_format(arena, "%s", diagnostic ? diagnostic->error : "");
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return fault;
}

static Resource *filled_buffer(Device *device, const BufferLayout *layout)
{
    Resource *buffer = create_buffer(device, layout->size);
    FOR_EACH(slot, &layout->slots) {
        Scalar scalar = scalar_at(slot->member->type, slot->position);
        uint64_t bits = encode(scalar, slot->member->initial[slot->position]);
        memcpy((char *)buffer->bytes + slot->offset, &bits, scalars[scalar].bytes);
    }
    return buffer;
}

/* Describes the first scalar that is not the model's, or returns NULL. */
static const char *find_difference(Arena *arena, const Resource *buffer, const BufferLayout *layout)
{
    FOR_EACH(slot, &layout->slots) {
        Scalar scalar = scalar_at(slot->member->type, slot->position);
        Number expected = slot->member->cells[slot->position].number;
        uint64_t bits = 0;
        memcpy(&bits, (const char *)buffer->bytes + slot->offset, scalars[scalar].bytes);
        if (!encodes(scalar, bits, expected))
            return arena_format(arena, "scalar %u of %s, at offset %u, is 0x%" PRIx64 " and not 0x%" PRIx64,
                                slot->position, slot->member->name, slot->offset, bits, encode(scalar, expected));
    }
    return NULL;
}

static void specialize(Job *job, const Variables *constants)
{
    for (uint32_t i = 0; i < constants->count; i++) {
        job->constants[i] = (VkSpecializationMapEntry){i, i * sizeof *job->constant_values, sizeof(uint32_t)};
        job->constant_values[i] = encode(constants->items[i]->type->scalar, constants->items[i]->initial[0]);
    }
    job->constant_count = constants->count;
}

static const char *run(Device *device, const Program *program, const Compiled *compiled)
{
    Job job = {{{VK_SHADER_STAGE_COMPUTE_BIT, compiled->words, compiled->word_count * sizeof(uint32_t)}}, 1};
    BufferLayout layouts[BLOCK_COUNT];
    for (uint32_t i = 0; i < BLOCK_COUNT; i++) {
        layouts[i] = lay_out_buffer(program->arena, &program->blocks[i]);
        job.bindings[job.binding_count++] =
            (Binding){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, filled_buffer(device, &layouts[i]), .binding = i};
    }
    VkDeviceAddress address = buffer_address(device, job.bindings[REFERENCED_BLOCK].resource);
    memcpy(job.push_constants, (VkDeviceAddress[]){address, address}, 2 * sizeof address);
    specialize(&job, &program->specialization_constants);
    dispatch(device, &job, 1, 1, 1);
    const char *difference = NULL;
    for (unsigned i = 0; i < BLOCK_COUNT && !difference; i++)
        difference = find_difference(program->arena, job.bindings[i].resource, &layouts[i]);
    release_resources(device);
    return difference;
}

Verdict judge(Device *device, const Program *program, const Compiler *compiler)
{
    Compiled compiled =
        compiler->compile(&(ShaderText){program->arena, print_program(program), program->vulkan_minor_version});
    if (!compiled.words)
        return (Verdict){VERDICT_REJECTED, compiled.log};
    const char *fault = validate(program->arena, &compiled);
    if (fault)
        return (Verdict){VERDICT_INVALID, fault};
    fault = run(device, program, &compiled);
    return (Verdict){fault ? VERDICT_WRONG : VERDICT_CORRECT, fault};
}

Verdict judge_qualifiers(const QualifiedProgram *program, const Compiler *compiler)
{
    Compiled compiled = compiler->compile(&program->shader);
    if (!compiled.words)
        return (Verdict){VERDICT_REJECTED, compiled.log};
    const char *fault = validate(program->shader.arena, &compiled);
    if (fault)
        return (Verdict){VERDICT_INVALID, fault};
    fault = check_probes(program, &compiled);
    return (Verdict){fault ? VERDICT_WRONG : VERDICT_CORRECT, fault};
}
