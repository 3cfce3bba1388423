/* Searches for shaders that glslcc refuses, though the real libshaderc compiles them to a valid module.
 *
 *     fuzz-refusals [-a] MANUAL SEED ROUNDS INPUT...
 *
 * Each input is mended, by blanking its faulty lines until it compiles. Then it is tried with each of those lines put
 * back, without each '#extension', and with ROUNDS mutations. A finding that the manual does not list is reduced and
 * printed as a test case, and fails the run. So does a listed kind that never turns up. With -a every refused mutant
 * goes to the peer, which is slower but gives the true rate. */
#define _GNU_SOURCE
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "tests/fuzz/judge.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/refusal_kind.h"

enum { MOST_FAULTS = 100, QUESTIONS_PER_STEP = 8 };

static bool asks_always;
static struct {
    unsigned tried, refused, asked, listed, unlisted, kinds;
} counts;

static uint32_t hash_shader(const Shader *shader)
{
    return hash_text(shader->text, shader->size);
}

/* Cuts the span out, if what is left still shows the same kind. */
static bool try_cut(Shader *shader, Span span, const Kind *kind)
{
    Shader shorter = *shader;
    memmove(shorter.text + span.begin, shorter.text + span.end, shorter.size - span.end + 1);
    shorter.size -= span.end - span.begin;
    if (find_refusal(&shorter).kind != kind || !peer_accepts(&shorter))
        return false;
    *shader = shorter;
    return true;
}

/* The end of the line, or of the later line that closes its braces. */
static size_t end_of_construct(const Shader *shader, size_t position)
{
    for (int depth = 0; position < shader->size;) {
        char character = shader->text[position++];
        depth += (character == '{') - (character == '}');
        if (character == '\n' && depth <= 0 && shader->text[position + strspn(shader->text + position, " \t")] != '{')
            break;
    }
    return position;
}

/* From the last line upwards, so that uses go before their declarations. */
static void reduce(Shader *shader, const Kind *kind)
{
    for (size_t begin = shader->size; begin-- > HEADER_SIZE;)
        if (shader->text[begin - 1] == '\n')
            try_cut(shader, (Span){begin, end_of_construct(shader, begin)}, kind);
}

static void print_case(Shader shader, const Kind *kind)
{
    reduce(&shader, kind);
    Refusal refusal = find_refusal(&shader);
    glslcc_options options = shader_options(&shader);
    printf("==== found%u.%s --target-env=", ++counts.kinds, options.stage);
    if (options.opengl)
        printf("opengl");
    else
        printf("vulkan1.%u", vulkan_minor(&options));
    size_t end = find_line(&shader, refusal.line).end;
    printf("%s\n%.*s // error: %s%s\n", options.auto_map_locations ? " -fauto-map-locations -fauto-bind-uniforms" : "",
           (int)(end - HEADER_SIZE), shader.text + HEADER_SIZE, refusal.message, shader.text + end);
    fflush(stdout);
}

/* The peer takes a hundred times as long as glslcc. So the more often it has agreed with a message, the more seldom it
 * is asked again: about n is asked out of n * n. */
static bool is_worth_asking(const Shader *shader, const Refusal *refusal)
{
    if (refusal->kind->pattern)
        return !refusal->kind->accepted;
    unsigned odds = refusal->kind->asked / QUESTIONS_PER_STEP;
    if (!refusal->family->accepted)
        odds += refusal->family->asked / (QUESTIONS_PER_STEP * QUESTIONS_PER_STEP);
    return hash_shader(shader) <= UINT32_MAX / (odds + 1);
}

static void try_shader(const Shader *shader)
{
    counts.tried++;
    Refusal refusal = find_refusal(shader);
    if (!refusal.kind)
        return;
    counts.refused++;
    if (!asks_always && !is_worth_asking(shader, &refusal))
        return;
    counts.asked++, refusal.kind->asked++, refusal.family->asked++;
    if (!peer_accepts(shader))
        return;
    refusal.kind->accepted++;
    if (refusal.kind->pattern) {
        counts.listed++;
        return;
    }
    counts.unlisted++, refusal.family->accepted++;
    if (refusal.kind->accepted == 1)
        print_case(*shader, refusal.kind);
}

/* Overwrites faulty lines with spaces, and notes them. Returns their number, or -1 if the shader cannot be mended so.
 */
static int mend(Shader *shader, Span faults[MOST_FAULTS])
{
    for (int count = 0; count < MOST_FAULTS; count++) {
        Refusal refusal = find_refusal(shader);
        if (!refusal.kind)
            return count;
        Span line = faults[count] = find_line(shader, refusal.line);
        if (!refusal.line || strspn(shader->text + line.begin, " ") >= line.end - line.begin)
            break;
        memset(shader->text + line.begin, ' ', line.end - line.begin);
    }
    return -1;
}

static Shader with_line(Shader shader, const Shader *original, Span line)
{
    memcpy(shader.text + line.begin, original->text + line.begin, line.end - line.begin);
    return shader;
}

/* Tries each faulty line as the only one. Otherwise as `mend`. */
static int try_each_fault(Shader *shader, Span faults[MOST_FAULTS])
{
    Shader original = *shader;
    int count = mend(shader, faults);
    if (count != 1)
        try_shader(&original);
    for (int i = 0; i < count; i++) {
        Shader faulty = with_line(*shader, &original, faults[i]);
        try_shader(&faulty);
    }
    return count;
}

static void try_without_each_extension(const Shader *shader)
{
    for (const char *line = shader->text; (line = strstr(line + 1, "#extension"));) {
        Shader without = *shader;
        Span faults[MOST_FAULTS];
        memset(without.text + (line - shader->text), ' ', strcspn(line, "\n"));
        try_each_fault(&without, faults);
    }
}

/* An input's mutants depend on the seed and on that input alone, so editing one test case leaves the others' as they
 * are. */
static void search_around(const Shader *original, uint32_t seed, unsigned rounds)
{
    Shader mended = *original;
    Span faults[MOST_FAULTS];
    int fault_count = try_each_fault(&mended, faults);
    /* With every extension on, glslc reads another language: bindless textures let a handle stand anywhere. */
    if (fault_count < 0 || strstr(mended.text, "#extension all") || !peer_accepts(&mended))
        return;
    try_without_each_extension(&mended);
    seed = hash_combine(seed, hash_shader(original));
    Shader parent = mended;
    for (unsigned round = 0; round < rounds; round++) {
        seed = seed * 1664525u + 1013904223u;
        unsigned choice = seed >> 16;
        Shader mutant = choice % 2 ? parent : mended;
        if (fault_count && choice % 8 == 0)
            mutant = with_line(mended, original, faults[choice / 8 % (unsigned)fault_count]);
        mutant.size = LLVMFuzzerCustomMutator((uint8_t *)mutant.text, mutant.size, LARGEST_SHADER, seed);
        mutant.text[mutant.size] = '\0';
        unsigned refused = counts.refused;
        try_shader(&mutant);
        if (counts.refused == refused)
            parent = mutant;
    }
}

static bool load(Shader *shader, const char *path)
{
    FILE *file = fopen(path, "rb");
    shader->size = file ? fread(shader->text, 1, LARGEST_SHADER, file) : 0;
    shader->text[shader->size] = '\0';
    return file && fclose(file) == 0 && shader->size > HEADER_SIZE && shader->size < LARGEST_SHADER;
}

int main(int count, char **arguments)
{
    asks_always = count > 1 && strcmp(arguments[1], "-a") == 0;
    count -= asks_always, arguments += asks_always;
    if (count < 5) {
        fputs("usage: fuzz-refusals [-a] MANUAL SEED ROUNDS INPUT...\n", stderr);
        return 2;
    }
    read_listed_kinds(arguments[1]);
    static Shader shader;
    for (int i = 4; i < count; i++)
        if (load(&shader, arguments[i]))
            search_around(&shader, (uint32_t)strtoul(arguments[2], NULL, 10),
                          (unsigned)strtoul(arguments[3], NULL, 10));
    unsigned unconfirmed = report_unconfirmed_kinds();
    printf(
        "%u shaders, of which glslcc refused %u. Of %u given to libshaderc, it accepted %u that the manual lists, and "
        "%u of %u other kinds\n",
        counts.tried, counts.refused, counts.asked, counts.listed, counts.unlisted, counts.kinds);
    return counts.unlisted || unconfirmed;
}
