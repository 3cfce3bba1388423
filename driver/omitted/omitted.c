/* The library calls these only for options that JavaScript does not have: `query`, `dump_ir` and `verify_ir`. The
 * linker cannot see that, so clients/wasm/wasm.mk leaves their files out of the npm package, and links this one in
 * their place. */
#include <stdlib.h>

#include "driver/library.h"
#include "spvgen/ir/inspect.h"

void query_pipeline(const Pipeline *pipeline, unsigned flags, glslcc_result *result)
{
    (void)pipeline, (void)flags, (void)result;
    abort();
}

void dump_functions(const Module *module, Text *out)
{
    (void)module, (void)out;
    abort();
}

const char *verify_module(const Module *module)
{
    (void)module;
    abort();
}
