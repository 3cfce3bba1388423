/* Runs tests in worker processes, each of which opens the device once. A test fails by ending its worker, so a probe
 * that differs, a crash in the driver and a shader that never ends are all handled alike: the parent prints what the
 * worker wrote, and starts another. */
#ifndef TESTS_EXECUTE_WORKERS_H
#define TESTS_EXECUTE_WORKERS_H

#include "tests/execute/test_file.h"

typedef struct {
    Tests tests;
    /* Every test runs once with each of these strings of compiler options. */
    Words option_sets;
    const char *compiler, *device, *folder;
    unsigned worker_count;
    bool verbose;
} Plan;

/* Prints each failure and the totals. Returns whether some test passed and none failed. */
bool run_plan(const Plan *plan);

#endif
