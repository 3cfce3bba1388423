/* Whatever compiles must validate, and whatever does not must say why. */
#ifndef TESTS_FUZZ_JUDGE_H
#define TESTS_FUZZ_JUDGE_H

#include "tests/fuzz/input.h"

void judge_result(const glslcc_result *result, const glslcc_options *options, const uint8_t *bytes, size_t size);

#endif
