/* The subgroup operations that take a value of any type. Each is described by the lanes whose values
 * its result depends on. */
#include "tests/execute/subgroups/model.h"

typedef enum {
    EVERY_LANE,
    LANES_UP_TO,
    LANES_BELOW,
    CLUSTER,
    PARTITION,
    PARTITION_UP_TO,
    PARTITION_BELOW,
    LANE_TWO,
    LANE_THREE,
    LANE_OF_GROUP,
    SHUFFLED,
    XOR_ONE,
    XOR_TWO,
    XOR_THREE,
    ONE_BELOW,
    TWO_ABOVE,
    SECOND_OF_QUAD,
    ROTATED,
    ROTATED_IN_CLUSTER,
} Lanes;

static bool is_among(Lanes lanes, Invocation at, uint32_t other)
{
    uint32_t lane = at.lane;
    bool in_cluster = other / 4 == lane / 4, in_partition = other % PARTITION_COUNT == lane % PARTITION_COUNT;
    bool answers[] = {
        [EVERY_LANE] = true,
        [LANES_UP_TO] = other <= lane,
        [LANES_BELOW] = other < lane,
        [CLUSTER] = in_cluster,
        [PARTITION] = in_partition,
        [PARTITION_UP_TO] = in_partition && other <= lane,
        [PARTITION_BELOW] = in_partition && other < lane,
        [LANE_TWO] = other == 2,
        [LANE_THREE] = other == 3,
        [LANE_OF_GROUP] = other == 3 - at.group,
        [SHUFFLED] = other == (lane * 5 + 4) % at.size,
        [XOR_ONE] = other == (lane ^ 1),
        [XOR_TWO] = other == (lane ^ 2),
        [XOR_THREE] = other == (lane ^ 3),
        [ONE_BELOW] = other + 1 == lane,
        [TWO_ABOVE] = other == lane + 2,
        [SECOND_OF_QUAD] = in_cluster && other % 4 == 1,
        [ROTATED] = other == (lane + 3) % at.size,
        [ROTATED_IN_CLUSTER] = in_cluster && other % 4 == (lane + 1) % 4,
    };
    return answers[lanes];
}

/* A family's operations share one shader, which is skipped if the device lacks a feature. */
typedef enum { EXCHANGES, ROTATIONS, REDUCTIONS, CLUSTERS, PARTITIONS, FAMILY_COUNT } Family;

static const struct {
    const char *name, *features;
} families[] = {
    [EXCHANGES] = {"exchanges", "subgroupVote subgroupBallot subgroupShuffle subgroupShuffleRelative subgroupQuad"},
    [ROTATIONS] = {"rotations", "shaderSubgroupRotate shaderSubgroupRotateClustered"},
    [REDUCTIONS] = {"reductions and scans", "subgroupArithmetic"},
    [CLUSTERS] = {"clustered reductions", "subgroupClustered"},
    [PARTITIONS] = {"partitioned operations", "subgroupBallot subgroupPartitioned"},
};

typedef struct {
    Family family;
    /* What it does with the active lanes among `draws_on`: copies the first one's value, combines all their values, or
     * says whether they all equal this lane's. */
    enum { COPIES, COMBINES, COMPARES } kind;
    /* The call in GLSL, on the input `v`. For COMBINES, the operator's name goes between this and `call_end`. */
    const char *call;
    Lanes draws_on;
    const char *call_end;
} Operation;

static const Operation operations[] = {
    {EXCHANGES, COMPARES, "subgroupAllEqual(v)", EVERY_LANE},
    {EXCHANGES, COPIES, "subgroupBroadcastFirst(v)", EVERY_LANE},
    {EXCHANGES, COPIES, "subgroupBroadcast(v, 2u)", LANE_TWO},
    {EXCHANGES, COPIES, "subgroupBroadcast(v, 3u - gl_WorkGroupID.x)", LANE_OF_GROUP},
    {EXCHANGES, COPIES, "subgroupShuffle(v, (lane * 5u + 4u) % gl_SubgroupSize)", SHUFFLED},
    {EXCHANGES, COPIES, "subgroupShuffleXor(v, 3u)", XOR_THREE},
    {EXCHANGES, COPIES, "subgroupShuffleUp(v, 1u)", ONE_BELOW},
    {EXCHANGES, COPIES, "subgroupShuffleDown(v, 2u)", TWO_ABOVE},
    {EXCHANGES, COPIES, "subgroupQuadBroadcast(v, 1u)", SECOND_OF_QUAD},
    {EXCHANGES, COPIES, "subgroupQuadSwapHorizontal(v)", XOR_ONE},
    {EXCHANGES, COPIES, "subgroupQuadSwapVertical(v)", XOR_TWO},
    {EXCHANGES, COPIES, "subgroupQuadSwapDiagonal(v)", XOR_THREE},
    {ROTATIONS, COPIES, "subgroupRotate(v, 3u)", ROTATED},
    {ROTATIONS, COPIES, "subgroupClusteredRotate(v, 1u, 4u)", ROTATED_IN_CLUSTER},
    {REDUCTIONS, COMBINES, "subgroup", EVERY_LANE, "(v)"},
    {REDUCTIONS, COMBINES, "subgroupInclusive", LANES_UP_TO, "(v)"},
    {REDUCTIONS, COMBINES, "subgroupExclusive", LANES_BELOW, "(v)"},
    {CLUSTERS, COMBINES, "subgroupClustered", CLUSTER, "(v, 4u)"},
    {PARTITIONS, COMPARES, "subgroupPartitionNV(v) == subgroupBallot(true)", EVERY_LANE},
    {PARTITIONS, COMPARES, "subgroupBallotBitExtract(subgroupPartitionNV(v), 3u) || is_active[slot - lane + 3u] == 0u",
     LANE_THREE},
    {PARTITIONS, COMBINES, "subgroupPartitioned", PARTITION, "NV(v, partition_of(lane))"},
    {PARTITIONS, COMBINES, "subgroupPartitionedInclusive", PARTITION_UP_TO, "NV(v, partition_of(lane))"},
    {PARTITIONS, COMBINES, "subgroupPartitionedExclusive", PARTITION_BELOW, "NV(v, partition_of(lane))"},
};

static const char *const operator_names[] = {"Add", "Mul", "Min", "Max", "And", "Or", "Xor"};

/* A test that is being written. A row is one call, with an input and a result for every invocation. */
typedef struct {
    const Type *type;
    uint32_t size, width, row_count;
    Text calls, inputs, probes;
} Draft;

static const char *format_bits(const Draft *draft, uint64_t bits)
{
    return format_scalar(find_scalar_type(draft->type->stored_as), bits);
}

static bool holds_same_value(const Draft *draft, Operator use, Invocation at, Invocation other)
{
    for (uint32_t i = 0; i < draft->width; i++)
        if (input_value(draft->type, use, at, i) != input_value(draft->type, use, other, i))
            return false;
    return true;
}

static const char *expect(const Draft *draft, const Operation *operation, Operator use, Invocation at,
                          uint32_t component)
{
    uint64_t result = operation->kind == COMBINES ? identity(draft->type, use) : 0;
    uint32_t drawn = 0, same = 0;
    for (Invocation other = {at.size, at.group}; other.lane < at.size; other.lane++) {
        if (!is_active(at.group, other.lane) || !is_among(operation->draws_on, at, other.lane))
            continue;
        uint64_t value = input_value(draft->type, use, other, component);
        if (operation->kind == COPIES)
            return format_bits(draft, value);
        if (operation->kind == COMBINES)
            result = combine(draft->type, use, result, value);
        else
            same += holds_same_value(draft, use, at, other);
        drawn++;
    }
    if (operation->kind == COMPARES)
        return same == drawn ? "1" : "0";
    /* A copy from an inactive lane, or from none, is undefined. */
    return operation->kind == COMBINES ? format_bits(draft, result) : "_";
}

static void add_row(Draft *draft, const Operation *operation, Operator use, const char *call)
{
    const ScalarType *scalar = find_scalar_type(draft->type->stored_as);
    uint32_t row = draft->row_count++, row_size = GROUP_COUNT * draft->size * draft->width * scalar->size;
    text_format(arena, &draft->calls, "    ROW(%u, %s)\n", row, call);
    text_format(arena, &draft->inputs, "\n   ");
    text_format(arena, &draft->probes, "# %s\nprobe 2 @%u %s", call, row * row_size, scalar->name);
    FOR_EACH_INVOCATION(at, draft->size) {
        for (uint32_t i = 0; i < draft->width; i++) {
            text_format(arena, &draft->inputs, " %s", format_bits(draft, input_value(draft->type, use, at, i)));
            text_format(arena, &draft->probes, " %s",
                        is_active(at.group, at.lane) ? expect(draft, operation, use, at, i) : "0");
        }
    }
    text_format(arena, &draft->probes, "\n");
}

static void add_rows(Draft *draft, const Operation *operation)
{
    if (operation->kind != COMBINES)
        add_row(draft, operation, operation->kind == COPIES ? ANY_VALUES : EQUAL_VALUES, operation->call);
    for (Operator how = ADD; operation->kind == COMBINES && how <= XOR; how++)
        if (can_combine(draft->type, how))
            add_row(draft, operation, how,
                    arena_format(arena, "%s%s%s", operation->call, operator_names[how], operation->call_end));
}

static const char *type_name(const char *scalar, const char *vector, uint32_t width)
{
    return width == 1 ? scalar : arena_format(arena, "%s%u", vector, width);
}

static void write_test(Text *file, const Draft *draft, Family family)
{
    const Type *type = draft->type;
    const char *name = type_name(type->name, type->vector, draft->width);
    const char *stored = type->is_bool ? type_name("uint", "uvec", draft->width) : name;
    text_format(arena, file,
                "\n[compute shader]\n"
                "layout(binding = 1, scalar) buffer Inputs { %s inputs[][SLOTS]; };\n"
                "layout(binding = 2, scalar) buffer Results { %s results[][SLOTS]; };\n"
                "#define ROW(row, call) { %s v = %s(inputs[row][slot]); results[row][slot] = %s(call); }\n"
                "void test(uint lane, uint slot)\n{\n%s}\n",
                stored, stored, name, name, stored, draft->calls.items);
    text_format(
        arena, file, "\n[test subgroup %s of %s]\nrequire %s %s\nbuffer 1 %s%s\nbuffer 2 %s %u*0\ndispatch %u\n%s",
        families[family].name, name, families[family].features, type->features, type->stored_as, draft->inputs.items,
        type->stored_as, draft->row_count * GROUP_COUNT * draft->size * draft->width, GROUP_COUNT, draft->probes.items);
}

void write_typed_tests(Text *file, uint32_t size, const Type *type, uint32_t width)
{
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        Draft draft = {type, size, width};
        for (size_t i = 0; i < COUNT_OF(operations); i++)
            if (operations[i].family == family)
                add_rows(&draft, &operations[i]);
        write_test(file, &draft, family);
    }
}
