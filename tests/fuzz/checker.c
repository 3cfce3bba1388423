/* Fuzzes the checking of every version by a driver's rules, and the warnings. */
#include "base/arena.h"
#include "tests/fuzz/judge.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const versions[] = {NULL,
                                           NULL,
                                           NULL,
                                           NULL,
                                           "100",
                                           "110",
                                           "120",
                                           "130",
                                           "300es",
                                           "310es",
                                           "330",
                                           "400",
                                           "460",
                                           "140",
                                           "150compatibility",
                                           "450compatibility"};
    Sample input;
    if (!read_sample(&input, bytes, size))
        return 0;
    const char *version = versions[size % COUNT_OF(versions)];
    glslcc_options options = {.stage = input.options.stage,
                              .version = version,
                              .include = input.options.include,
                              .include_user = &input,
                              .without_spirv = version || size & 1,
                              .pedantic = input.options.reflect,
                              .warnings = "all"};
    options.spirv_version = options.without_spirv ? 0 : input.options.spirv_version;
    options.syntax_only = !options.without_spirv;
    glslcc_result result = glslcc_compile("input", input.source, input.length, &options);
    judge_result(&result, &options, bytes, size);
    glslcc_release(&result);
    return 0;
}
