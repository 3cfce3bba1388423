/* No run can show that a module lost 'precise' or gained RelaxedPrecision, so each seed also makes a program whose
 * module is read instead. Its variables, parameters and results have random qualifiers. Among its operations are
 * probes, each with a number that can be found again in the module, and the model says what each must carry. */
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

/* A compiler is free between what the specifications demand and what the data can justify. */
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
