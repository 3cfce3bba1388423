#include <shaderc/shaderc.hpp>

#include "engine.h"

size_t compile_with_shaderc(const char *source)
{
    const shaderc::SpvCompilationResult result =
        shaderc::Compiler().CompileGlslToSpv(source, shaderc_compute_shader, "shader");
    return size_t(result.cend() - result.cbegin());
}
