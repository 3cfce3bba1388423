/* Fuzzes the whole compiler. */
#include "tests/fuzz/judge.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Sample input;
    if (!read_sample(&input, bytes, size))
        return 0;
    glslcc_result result = glslcc_compile("input", input.source, input.length, &input.options);
    judge_result(&result, &input.options, bytes, size);
    if (!result.succeeded)
        judge_refusal(&result, &input, bytes, size);
    glslcc_release(&result);
    return 0;
}
