/* The two libraries behind one interface. Options are made beforehand; includes are read in each compile. */
#ifndef TOOLS_BENCH_COMPILERS_H
#define TOOLS_BENCH_COMPILERS_H

#include <shaderc/shaderc.h>

#include "driver/glslcc.h"
#include "tools/bench/bench.h"

typedef struct {
    const Task *task;
    char *source;
    size_t length;
    glslcc_options own_options;
    shaderc_compiler_t peer;
    shaderc_compile_options_t peer_options;
    shaderc_shader_kind peer_kind;
    Arena *arena;
    VECTOR(char *) included; /* texts to free after a compile */
} Compilation;

/* With `preprocesses` both sides are given the peer's preprocessed text. */
void prepare_compilation(Compilation *compilation, Arena *arena, shaderc_compiler_t peer, const Task *task,
                         bool preprocesses);
void set_optimization(Compilation *compilation, bool optimizes);
void finish_compilation(Compilation *compilation);

/* Unless `instruction_count` is NULL, it gets the number of instructions in the module's functions. */
Cost run_compilation(Compilation *compilation, Side side, unsigned *instruction_count);

#endif
