/* The compilers that generated programs go through. */
#ifndef TESTS_DIFFERENTIAL_COMPILER_H
#define TESTS_DIFFERENTIAL_COMPILER_H

#include "tests/differential/program.h"

typedef struct {
    const uint32_t *words; /* NULL if the source was rejected */
    size_t word_count;
    const char *log;
} Compiled;

typedef struct {
    Arena *arena;
    const char *text;
    unsigned vulkan_minor_version;
} ShaderText;

typedef struct {
    const char *name;
    Compiled (*compile)(const ShaderText *shader);
} Compiler;

enum { OWN_COMPILER_COUNT = 4 };
extern const Compiler own_compilers[OWN_COMPILER_COUNT];

/* Its address is null unless peer.c is linked, so that `make test` needs no libshaderc. */
extern const Compiler peer_compiler __attribute__((weak));

#endif
