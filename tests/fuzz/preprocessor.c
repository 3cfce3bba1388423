/* Fuzzes the preprocessor alone. It must not crash, and whatever fails must say why. */

#include "tests/fuzz/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Sample input;
    if (!read_sample(&input, bytes, size))
        return 0;
    input.options.preprocess_only = true;
    glslcc_result result = glslcc_compile("input", input.source, input.length, &input.options);
    if (result.succeeded == has_error(&result))
        report_finding("the status and the messages disagree", bytes, size);
    glslcc_release(&result);
    return 0;
}
