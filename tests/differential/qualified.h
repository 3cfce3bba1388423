/* Running a module cannot show that it lost `precise` or gained RelaxedPrecision. So each seed also makes a second
 * program, whose module is inspected instead. Its variables, parameters and results have random qualifiers. Some of
 * its operations are probes: each has a number by which it can be found in the module, and the model says which
 * decorations it must have.
 *
 *     precise float v3 = v1 * 1005.0;       probe 5: the OpFMul by 1005.0 must be NoContraction
 */
#ifndef TESTS_DIFFERENTIAL_QUALIFIED_H
#define TESTS_DIFFERENTIAL_QUALIFIED_H

#include "tests/differential/compiler.h"

enum { MOST_PROBES = 64, FIRST_FACTOR = 1000, FIRST_PROBED_BINDING = 8 };

typedef enum {
    PROBE_PRODUCT,    /* a multiplication by FIRST_FACTOR plus its number */
    PROBE_DESCRIPTOR, /* a fetch from an array of textures at FIRST_PROBED_BINDING plus its number */
    PROBE_LOAD,       /* two loads through a buffer reference, of the member with its number */
    PROBE_STORE,
} ProbeKind;

/* `must`: the specifications demand the decoration. `may`: the flow of data could justify it. A compiler is free to
 * choose where only `may` holds. */
typedef struct {
    bool must, may;
} Expectation;

typedef struct {
    ProbeKind kind;
    Expectation relaxed, precise, nonuniform, coherent, is_volatile;
} Probe;

typedef struct {
    ShaderText shader;
    Probe probes[MOST_PROBES];
    unsigned probe_count;
} QualifiedProgram;

const QualifiedProgram *generate_qualified_program(Arena *arena, uint64_t seed);
/* probes.c: what is wrong with the module, or NULL. */
const char *check_probes(const QualifiedProgram *program, const Compiled *module);

#endif
