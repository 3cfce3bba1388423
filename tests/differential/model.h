/* An interpreter for generated programs: the oracle for every compiler. */
#ifndef TESTS_DIFFERENTIAL_MODEL_H
#define TESTS_DIFFERENTIAL_MODEL_H

#include "tests/differential/program.h"

/* Why a program has no defined result. Exactly one of the two members is set. */
typedef struct {
    Expression *expression; /* undefined, inexact, or dependent on an order that GLSL leaves open */
    Statement *loop;        /* does not end */
} Fault;

/* On success the cells of each block member hold its final value. */
bool run_model(Program *program, Fault *fault);

#endif
