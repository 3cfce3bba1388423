#ifndef ENGINE_H
#define ENGINE_H

#include <cstddef>

// Each compiles a compute shader, and returns the number of words in its module, or 0.
size_t compile_with_glslang(const char *source);
size_t compile_with_shaderc(const char *source);

#endif
