/* A fuzzing input is two letters that choose the stage and the options, a newline, and the shader. */
#ifndef TESTS_FUZZ_INPUT_H
#define TESTS_FUZZ_INPUT_H

#include "driver/glslcc.h"

enum { HEADER_SIZE = 3, MOST_INCLUSIONS = 3 };

/* Any include names the shader's own second half, so that includes are fuzzed without a file system. */
typedef struct {
    const char *source;
    size_t length;
    unsigned inclusions;
    glslcc_options options;
} Sample;

/* False if the input is too short to have a header. */
bool read_sample(Sample *input, const uint8_t *bytes, size_t size);

bool has_error(const glslcc_result *result);

/* Aborts, or if the variable FINDINGS names a folder, keeps the shortest input of each kind there and goes on. */
void report_finding(const char *kind, const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
