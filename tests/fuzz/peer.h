/* Asks the real libshaderc about a shader. It runs in a child process, because it crashes or hangs on some mutants. */
#ifndef TESTS_FUZZ_PEER_H
#define TESTS_FUZZ_PEER_H

#include "tests/fuzz/input.h"

enum { LARGEST_SHADER = 6000 };

/* A fuzzing input, with a NUL after it. */
typedef struct {
    size_t size;
    char text[LARGEST_SHADER + 1];
} Shader;

/* The input's stage, target and automatic numbering, which is all that decides whether a shader is refused. */
glslcc_options shader_options(const Shader *shader);

/* Whether libshaderc compiles it to a module that passes the validator. */
bool peer_accepts(const Shader *shader);

#endif
