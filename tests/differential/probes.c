/* Finds the probes of a qualified program in its module, and compares what they carry with the model. */
#include "tests/differential/qualified.h"

#include <spirv/unified1/spirv.h>

enum { HEADER_WORDS = 5, BOUND_WORD = 3 };

typedef struct {
    const uint32_t *words; /* its instruction, if that is of a kind on the path to a probe */
    uint32_t binding;
    bool is_relaxed, is_precise, is_nonuniform;
} Result;

typedef struct {
    const QualifiedProgram *program;
    Result *results; /* by id */
    unsigned occurrences[MOST_PROBES];
    bool has_capability, needs_capability;
    const char *fault;
} Reader;

static SpvOp opcode_of(const uint32_t *words)
{
    return words ? words[0] & SpvOpCodeMask : SpvOpNop;
}

static void expect(Reader *reader, unsigned number, Expectation expectation, bool is_there, const char *what)
{
    if (is_there ? !expectation.may : expectation.must)
        reader->fault =
            arena_format(reader->program->shader.arena, "probe %u %s %s", number, is_there ? "has" : "lacks", what);
}

static const Probe *count_probe(Reader *reader, uint32_t number)
{
    if (number >= reader->program->probe_count)
        return NULL;
    reader->occurrences[number]++;
    return &reader->program->probes[number];
}

static void read_product(Reader *reader, const uint32_t *words)
{
    const uint32_t *constant = reader->results[words[4]].words;
    float factor = 0;
    if (opcode_of(constant) == SpvOpConstant)
        memcpy(&factor, &constant[3], sizeof factor);
    unsigned number = (unsigned)factor - FIRST_FACTOR;
    const Probe *probe = count_probe(reader, number);
    if (!probe)
        return;
    expect(reader, number, probe->relaxed, reader->results[words[2]].is_relaxed, "RelaxedPrecision");
    expect(reader, number, probe->precise, reader->results[words[2]].is_precise, "NoContraction");
}

static void read_fetch(Reader *reader, const uint32_t *words)
{
    const Result *image = &reader->results[words[3]], *origin = image;
    while (origin->words)
        origin = &reader->results[origin->words[3]];
    unsigned number = origin->binding - FIRST_PROBED_BINDING;
    const Probe *probe = count_probe(reader, number);
    if (probe)
        expect(reader, number, probe->nonuniform, image->is_nonuniform, "NonUniform");
    reader->needs_capability |= image->is_nonuniform;
}

/* Only an access through a buffer reference has the Aligned operand, which tells probes from other loads and stores. */
static void read_access(Reader *reader, uint32_t pointer, uint32_t mask)
{
    const uint32_t *chain = reader->results[pointer].words;
    if (!(mask & SpvMemoryAccessAlignedMask) || opcode_of(chain) != SpvOpAccessChain)
        return;
    unsigned number = reader->results[chain[4]].words[3];
    const Probe *probe = count_probe(reader, number);
    uint32_t scoped = probe && probe->kind == PROBE_LOAD ? SpvMemoryAccessMakePointerVisibleMask
                                                         : SpvMemoryAccessMakePointerAvailableMask;
    if (!probe)
        return;
    expect(reader, number, probe->coherent, mask & scoped && mask & SpvMemoryAccessNonPrivatePointerMask,
           "the operands of coherence");
    expect(reader, number, probe->is_volatile, mask & SpvMemoryAccessVolatileMask, "Volatile");
}

static void read_decoration(Result *target, const uint32_t *words)
{
    target->is_relaxed |= words[2] == SpvDecorationRelaxedPrecision;
    target->is_precise |= words[2] == SpvDecorationNoContraction;
    target->is_nonuniform |= words[2] == SpvDecorationNonUniform;
    if (words[2] == SpvDecorationBinding)
        target->binding = words[3];
}

static void read_instruction(Reader *reader, const uint32_t *words, uint32_t count)
{
    SpvOp opcode = opcode_of(words);
    if (opcode == SpvOpConstant || opcode == SpvOpAccessChain || opcode == SpvOpLoad || opcode == SpvOpImage ||
        opcode == SpvOpCopyObject)
        reader->results[words[2]].words = words;
    if (opcode == SpvOpCapability)
        reader->has_capability |= words[1] == SpvCapabilitySampledImageArrayNonUniformIndexing;
    else if (opcode == SpvOpDecorate)
        read_decoration(&reader->results[words[1]], words);
    else if (opcode == SpvOpFMul)
        read_product(reader, words);
    else if (opcode == SpvOpImageFetch)
        read_fetch(reader, words);
    else if (opcode == SpvOpLoad && count > 4)
        read_access(reader, words[3], words[4]);
    else if (opcode == SpvOpStore && count > 3)
        read_access(reader, words[1], words[3]);
}

const char *check_probes(const QualifiedProgram *program, const Compiled *module)
{
    Arena *arena = program->shader.arena;
    Reader reader = {program, NEW_ARRAY(arena, Result, module->words[BOUND_WORD])};
    for (size_t at = HEADER_WORDS; at < module->word_count; at += module->words[at] >> SpvWordCountShift)
        read_instruction(&reader, &module->words[at], module->words[at] >> SpvWordCountShift);
    for (unsigned i = 0; i < program->probe_count && !reader.fault; i++) {
        const Probe *probe = &program->probes[i];
        bool is_repeated = probe->kind == PROBE_LOAD && (probe->coherent.must || probe->is_volatile.must);
        if (reader.occurrences[i] < 1u + is_repeated)
            return arena_format(arena, "probe %u is %s", i, reader.occurrences[i] ? "merged into one load" : "missing");
    }
    if (!reader.fault && reader.has_capability != reader.needs_capability)
        return reader.has_capability ? "a needless SampledImageArrayNonUniformIndexing"
                                     : "no SampledImageArrayNonUniformIndexing";
    return reader.fault;
}
