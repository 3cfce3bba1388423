/* What the C++ headers need beyond glslang's C interface. It is not for programs to call. */
#ifndef GLSLCC_INCLUDE_GLSLCC_ADDITIONS_H
#define GLSLCC_INCLUDE_GLSLCC_ADDITIONS_H

#include "glslang_c_interface.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The shader's own options. A string in them must come from glslang_shader_keep. */
GLSLCC_API glslcc_options *glslang_shader_options(glslang_shader_t *shader);
GLSLCC_API const char *glslang_shader_keep(glslang_shader_t *shader, const char *text);
/* These strings take the place of the input's code. Lengths and names may be NULL, and a length negative. */
GLSLCC_API void glslang_shader_set_strings(glslang_shader_t *shader, const char *const *texts, const int *lengths,
                                           const char *const *names, int count);
GLSLCC_API void glslang_shader_set_source_file(glslang_shader_t *shader, const char *path);
GLSLCC_API void glslang_shader_add_uniform_location(glslang_shader_t *shader, const char *name, int location);
GLSLCC_API void glslang_shader_add_backing(glslang_shader_t *shader, const char *name, glslcc_backing backing);

/* The result lasts until the program is next used. It is NULL after a failure. */
GLSLCC_API const glslcc_result *glslang_program_query(glslang_program_t *program, unsigned flags);

/* The assembly, or the reason why there is none. The caller frees it. */
GLSLCC_API char *glslang_disassemble(const unsigned *words, size_t count);

#ifdef __cplusplus
}
#endif

#endif
