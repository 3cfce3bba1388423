// Calls the compiler by all three of its interfaces, in one program.
#include <cstdio>
#include <glslcc.h>
#include <initializer_list>

#include "engine.h"

// The compiler has functions of these names, which must stay its own.
extern "C" {
int arena_allocate, append_text;
}

int main()
{
    for (auto compile : {compile_with_glslang, compile_with_shaderc})
        if (!compile("#version 450\nvoid main() {}") || compile("#version 450\nvoid main() { unknown(); }"))
            return 1;
    std::printf("compiled by glslcc %s\n", glslcc_version());
}
