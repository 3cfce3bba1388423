/* Whatever compiles must validate, and whatever does not must say why. */
#ifndef TESTS_FUZZ_JUDGE_H
#define TESTS_FUZZ_JUDGE_H

#include "tests/fuzz/input.h"

void judge_result(const glslcc_result *result, const glslcc_options *options, const uint8_t *bytes, size_t size);

/* For a sample that did not compile: the IR's verifier must not be why, and nor must -O. */
void judge_refusal(const glslcc_result *result, const Sample *sample, const uint8_t *bytes, size_t size);

/* The N of the Vulkan 1.N whose SPIR-V version the options ask for. */
unsigned vulkan_minor(const glslcc_options *options);

bool is_valid_module(const uint32_t *words, size_t word_count, const glslcc_options *options);

#endif
