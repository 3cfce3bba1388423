/* Compiles a program one way, validates the module, runs it and compares its buffers with the model's. */
#ifndef TESTS_DIFFERENTIAL_JUDGE_H
#define TESTS_DIFFERENTIAL_JUDGE_H

#include "tests/differential/program.h"
#include "tests/differential/qualified.h"
#include "tests/execute/vulkan/device.h"

typedef enum { VERDICT_CORRECT, VERDICT_REJECTED, VERDICT_INVALID, VERDICT_WRONG } VerdictKind;

typedef struct {
    VerdictKind kind;
    const char *detail;
} Verdict;

/* The model must have run the program as it now stands. */
Verdict judge(Device *device, const Program *program, const Compiler *compiler);

Verdict judge_qualifiers(const QualifiedProgram *program, const Compiler *compiler);

/* Cuts the program down while it keeps getting a verdict of this kind. */
void reduce(Device *device, Program *program, const Compiler *compiler, VerdictKind kind);

#endif
