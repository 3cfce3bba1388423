/* Votes, ballots and masks. Each is a question about a set of lanes, so a row names the set and what is asked of it. */
#include "tests/execute/subgroups/model.h"

typedef enum { ALL_LANES, ACTIVE, VOTED_FOR, VOTED_AGAINST, IN_PATTERN } Set;
typedef enum { ANYWHERE, BELOW = 1, HERE = 2, ABOVE = 4 } Side;
typedef enum { BITS, COUNT, IS_EMPTY, IS_NOT_EMPTY, LOWEST, HIGHEST } Question;

/* The shader's `pattern` has this in each component. */
#define PATTERN 0x6b2d4c96u

typedef struct {
    const char *call;
    Question question;
    Set set;
    unsigned sides;
} Row;

static const Row khronos_rows[] = {
    {"subgroupElect()", IS_EMPTY, ACTIVE, BELOW},
    {"subgroupAll(vote)", IS_EMPTY, VOTED_AGAINST},
    {"subgroupAny(vote)", IS_NOT_EMPTY, VOTED_FOR},
    {"subgroupAny(!vote)", IS_NOT_EMPTY, VOTED_AGAINST},
    {"subgroupBallot(vote)", BITS, VOTED_FOR},
    {"subgroupBallot(true)", BITS, ACTIVE},
    {"subgroupInverseBallot(pattern)", IS_NOT_EMPTY, IN_PATTERN, HERE},
    {"subgroupBallotBitExtract(pattern, lane)", IS_NOT_EMPTY, IN_PATTERN, HERE},
    {"subgroupBallotBitCount(pattern)", COUNT, IN_PATTERN},
    {"subgroupBallotInclusiveBitCount(pattern)", COUNT, IN_PATTERN, BELOW | HERE},
    {"subgroupBallotExclusiveBitCount(pattern)", COUNT, IN_PATTERN, BELOW},
    {"subgroupBallotFindLSB(subgroupBallot(true))", LOWEST, ACTIVE},
    {"subgroupBallotFindMSB(subgroupBallot(true))", HIGHEST, ACTIVE},
    {"gl_SubgroupEqMask", BITS, ALL_LANES, HERE},
    {"gl_SubgroupGeMask", BITS, ALL_LANES, HERE | ABOVE},
    {"gl_SubgroupGtMask", BITS, ALL_LANES, ABOVE},
    {"gl_SubgroupLeMask", BITS, ALL_LANES, BELOW | HERE},
    {"gl_SubgroupLtMask", BITS, ALL_LANES, BELOW},
    {"gl_SubgroupSize", COUNT, ALL_LANES},
    {"gl_NumSubgroups", COUNT, ALL_LANES, HERE},
    {0},
};

static const Row arb_rows[] = {
    {"allInvocationsARB(vote)", IS_EMPTY, VOTED_AGAINST},
    {"anyInvocationARB(vote)", IS_NOT_EMPTY, VOTED_FOR},
    {"allInvocationsEqualARB(vote)", IS_EMPTY, VOTED_AGAINST},
    {"readFirstInvocationARB(lane)", LOWEST, ACTIVE},
    {"readInvocationARB(lane, subgroupBallotFindMSB(subgroupBallot(true)))", HIGHEST, ACTIVE},
    {"unpackUint2x32(ballotARB(vote)), 0, 0", BITS, VOTED_FOR},
    {"unpackUint2x32(gl_SubGroupEqMaskARB), 0, 0", BITS, ALL_LANES, HERE},
    {"unpackUint2x32(gl_SubGroupGeMaskARB), 0, 0", BITS, ALL_LANES, HERE | ABOVE},
    {"unpackUint2x32(gl_SubGroupGtMaskARB), 0, 0", BITS, ALL_LANES, ABOVE},
    {"unpackUint2x32(gl_SubGroupLeMaskARB), 0, 0", BITS, ALL_LANES, BELOW | HERE},
    {"unpackUint2x32(gl_SubGroupLtMaskARB), 0, 0", BITS, ALL_LANES, BELOW},
    {"gl_SubGroupInvocationARB", COUNT, ALL_LANES, BELOW},
    {"gl_SubGroupSizeARB", COUNT, ALL_LANES},
    {0},
};

/* In groups 0 and 1, every third lane votes true. In group 2, exactly the active lanes do. */
static bool vote(uint32_t group, uint32_t lane)
{
    return group == 2 ? is_active(group, lane) : (lane + group) % 3 == 0;
}

static bool is_member(const Row *row, Invocation at, uint32_t lane)
{
    bool active = is_active(at.group, lane), voted = vote(at.group, lane);
    bool in_set[] = {[ALL_LANES] = true,
                     [ACTIVE] = active,
                     [VOTED_FOR] = active && voted,
                     [VOTED_AGAINST] = active && !voted,
                     [IN_PATTERN] = PATTERN >> lane % 32 & 1};
    Side side = lane < at.lane ? BELOW : lane == at.lane ? HERE : ABOVE;
    return in_set[row->set] && (row->sides == ANYWHERE || row->sides & side);
}

static const char *expect(const Row *row, Invocation at)
{
    uint32_t bits[MOST_LANES / 32] = {0}, count = 0, lowest = 0, highest = 0;
    for (uint32_t lane = 0; lane < at.size; lane++) {
        if (!is_member(row, at, lane))
            continue;
        bits[lane / 32] |= 1u << lane % 32;
        lowest = count++ ? lowest : lane;
        highest = lane;
    }
    if (row->question == BITS)
        return arena_format(arena, "%#x,%#x,%#x,%#x", bits[0], bits[1], bits[2], bits[3]);
    uint32_t answers[] = {
        [COUNT] = count, [IS_EMPTY] = count == 0, [IS_NOT_EMPTY] = count != 0, [LOWEST] = lowest, [HIGHEST] = highest};
    return arena_format(arena, "4*%u", answers[row->question]);
}

static void write_test(Text *file, uint32_t size, const Row *rows, const char *extensions, const char *heading)
{
    text_format(arena, file,
                "\n[compute shader]\n%s"
                "layout(binding = 1) buffer Inputs { uvec4 pattern; uint votes[]; };\n"
                "layout(binding = 2) buffer Results { uvec4 results[][SLOTS]; };\n"
                "void test(uint lane, uint slot)\n{\n    bool vote = votes[slot] != 0u;\n",
                extensions);
    uint32_t count = 0, row_values = GROUP_COUNT * size * 4;
    for (; rows[count].call; count++)
        text_format(arena, file, "    results[%u][slot] = uvec4(%s);\n", count, rows[count].call);
    text_format(arena, file, "}\n\n%s\nbuffer 1 uint 4*%#x", heading, PATTERN);
    FOR_EACH_INVOCATION(at, size)
        text_format(arena, file, " %d", vote(at.group, at.lane));
    text_format(arena, file, "\nbuffer 2 uint %u*0\ndispatch %u\n", count * row_values, GROUP_COUNT);
    for (uint32_t i = 0; i < count; i++) {
        text_format(arena, file, "# %s\nprobe 2 @%zu uint", rows[i].call, sizeof(uint32_t) * i * row_values);
        FOR_EACH_INVOCATION(at, size)
            text_format(arena, file, " %s", is_active(at.group, at.lane) ? expect(&rows[i], at) : "4*0");
        text_format(arena, file, "\n");
    }
}

void write_ballot_tests(Text *file, uint32_t size)
{
    write_test(file, size, khronos_rows, "",
               "[test subgroup votes, ballots and masks]\nrequire subgroupVote subgroupBallot");
    write_test(file, size, arb_rows,
               "#extension GL_ARB_shader_ballot : require\n#extension GL_ARB_shader_group_vote : require\n"
               "#extension GL_ARB_gpu_shader_int64 : require\n",
               "[test ARB votes, ballots and masks]\n"
               "require shaderInt64 subgroupBallot VK_EXT_shader_subgroup_ballot VK_EXT_shader_subgroup_vote");
}
