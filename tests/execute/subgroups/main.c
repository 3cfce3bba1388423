/* subgroup-model OUTPUT [DEVICE]: writes the subgroup tests for the device's subgroup size. */
#include <stdlib.h>

#include "tests/execute/subgroups/model.h"

#define BYTES "shaderSubgroupExtendedTypes shaderInt8 storageBuffer8BitAccess"
#define SHORTS "shaderSubgroupExtendedTypes shaderInt16 storageBuffer16BitAccess"
#define LONGS "shaderSubgroupExtendedTypes shaderInt64"

static const Type types[] = {
    {"double", "dvec", "double", "shaderFloat64"},
    {"float", "vec", "float", ""},
    {"float16_t", "f16vec", "float16", "shaderSubgroupExtendedTypes shaderFloat16 storageBuffer16BitAccess"},
    {"int64_t", "i64vec", "int64", LONGS},
    {"uint64_t", "u64vec", "uint64", LONGS},
    {"int", "ivec", "int", ""},
    {"uint", "uvec", "uint", ""},
    {"int16_t", "i16vec", "int16", SHORTS},
    {"uint16_t", "u16vec", "uint16", SHORTS},
    {"int8_t", "i8vec", "int8", BYTES},
    {"uint8_t", "u8vec", "uint8", BYTES},
    {"bool", "bvec", "uint", "", .is_bool = true},
};

static const char *const extensions[] = {
    "KHR_shader_subgroup_vote",
    "KHR_shader_subgroup_ballot",
    "KHR_shader_subgroup_shuffle",
    "KHR_shader_subgroup_shuffle_relative",
    "KHR_shader_subgroup_arithmetic",
    "KHR_shader_subgroup_clustered",
    "KHR_shader_subgroup_quad",
    "KHR_shader_subgroup_rotate",
    "NV_shader_subgroup_partitioned",
    "EXT_shader_subgroup_extended_types_int8",
    "EXT_shader_subgroup_extended_types_int16",
    "EXT_shader_subgroup_extended_types_int64",
    "EXT_shader_subgroup_extended_types_float16",
    "EXT_shader_explicit_arithmetic_types",
    "EXT_scalar_block_layout",
};

static void write_prelude(Text *file, uint32_t size)
{
    text_format(arena, file, "# Written by subgroup-model for subgroups of %u.\n\n[prelude]\n#version 460\n", size);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        text_format(arena, file, "#extension GL_%s : require\n", extensions[i]);
    text_format(arena, file,
                "layout(local_size_x = %u) in;\n"
                "const uint SLOTS = %u, PARTITIONS = %u;\n"
                "layout(binding = 0) buffer Lanes { uvec4 partitions[PARTITIONS]; uint is_active[]; };\n"
                "#define partition_of(lane) (partitions[lane %% PARTITIONS] & subgroupBallot(true))\n"
                "void test(uint lane, uint slot);\n"
                "void main()\n{\n"
                "    uint slot = gl_WorkGroupID.x * gl_SubgroupSize + gl_SubgroupInvocationID;\n"
                "    if (is_active[slot] != 0u)\n"
                "        test(gl_SubgroupInvocationID, slot);\n"
                "}\n",
                size, size * GROUP_COUNT, PARTITION_COUNT);
}

static void write_setup(Text *file, uint32_t size)
{
    uint32_t partitions[PARTITION_COUNT][MOST_LANES / 32] = {0};
    for (uint32_t lane = 0; lane < size; lane++)
        partitions[lane % PARTITION_COUNT][lane / 32] |= 1u << lane % 32;
    text_format(arena, file, "\n[setup]\nrequire scalarBlockLayout\nbuffer 0 uint");
    for (size_t i = 0; i < PARTITION_COUNT; i++)
        text_format(arena, file, " %#x,%#x,%#x,%#x", partitions[i][0], partitions[i][1], partitions[i][2],
                    partitions[i][3]);
    FOR_EACH_INVOCATION(at, size)
        text_format(arena, file, " %d", is_active(at.group, at.lane));
    text_format(arena, file, "\n");
}

int main(int count, char **arguments)
{
    if (count != 2 && count != 3)
        fail("usage: subgroup-model OUTPUT [DEVICE]");
    Device *device = device_open(arguments[2]);
    uint32_t size = device->subgroup_size;
    device_close(device);
    if (size < 4 || size > MOST_LANES)
        fail("error: the model needs subgroups of 4 to %d invocations, not %u", MOST_LANES, size);

    Text file = {0};
    write_prelude(&file, size);
    write_setup(&file, size);
    write_ballot_tests(&file, size);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        for (uint32_t width = 1; width <= MOST_COMPONENTS; width++)
            write_typed_tests(&file, size, &types[i], width);
    write_file(arguments[1], file.items);
    /* Returning would have a sanitized build report the leaks of lavapipe's LLVM. */
    _Exit(EXIT_SUCCESS);
}
