/* What the C++ headers need beyond glslang's C interface. It is not for programs to call. */
#ifndef GLSLCC_INCLUDE_GLSLCC_ADDITIONS_H
#define GLSLCC_INCLUDE_GLSLCC_ADDITIONS_H

#include "glslang_c_interface.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Another glslang in the process may export the C interface too, and the loader then binds those names to it. So the
 * functions that the C++ headers or the library itself call are defined as glslang_own_NAME, and glslang_NAME only
 * passes the call on. */
/* clang-format off */
#define GLSLCC_OWN_FUNCTIONS(FUNCTION, PROCEDURE) \
    PROCEDURE(get_version, (glslang_version_t *version), (version)) \
    FUNCTION(glslang_shader_t *, shader_create, (const glslang_input_t *input), (input)) \
    PROCEDURE(shader_delete, (glslang_shader_t *shader), (shader)) \
    PROCEDURE(shader_set_preamble, (glslang_shader_t *shader, const char *text), (shader, text)) \
    PROCEDURE(shader_set_source_entry_point, (glslang_shader_t *shader, const char *name), (shader, name)) \
    PROCEDURE(shader_set_entry_point, (glslang_shader_t *shader, const char *name), (shader, name)) \
    PROCEDURE(shader_shift_binding, (glslang_shader_t *shader, glslang_resource_type_t type, unsigned base), \
        (shader, type, base)) \
    PROCEDURE(shader_shift_binding_for_set, (glslang_shader_t *shader, glslang_resource_type_t type, unsigned base, \
        unsigned set), (shader, type, base, set)) \
    PROCEDURE(shader_set_glsl_version, (glslang_shader_t *shader, int version), (shader, version)) \
    PROCEDURE(shader_set_default_uniform_block_name, (glslang_shader_t *shader, const char *name), (shader, name)) \
    PROCEDURE(shader_set_resource_set_binding, (glslang_shader_t *shader, const char *const *words, unsigned count), \
        (shader, words, count)) \
    FUNCTION(int, shader_parse, (glslang_shader_t *shader, const glslang_input_t *input), (shader, input)) \
    FUNCTION(const char *, shader_get_info_log, (glslang_shader_t *shader), (shader)) \
    FUNCTION(const char *, shader_get_info_debug_log, (glslang_shader_t *shader), (shader)) \
    FUNCTION(glslang_program_t *, program_create, (void), ()) \
    PROCEDURE(program_delete, (glslang_program_t *program), (program)) \
    PROCEDURE(program_add_shader, (glslang_program_t *program, glslang_shader_t *shader), (program, shader)) \
    FUNCTION(int, program_link, (glslang_program_t *program, int messages), (program, messages)) \
    FUNCTION(int, program_map_io, (glslang_program_t *program), (program)) \
    PROCEDURE(program_SPIRV_generate_with_options, (glslang_program_t *program, glslang_stage_t stage, \
        glslang_spv_options_t *wanted), (program, stage, wanted)) \
    FUNCTION(size_t, program_SPIRV_get_size, (glslang_program_t *program), (program)) \
    FUNCTION(unsigned *, program_SPIRV_get_ptr, (glslang_program_t *program), (program)) \
    FUNCTION(const char *, program_SPIRV_get_messages, (glslang_program_t *program), (program)) \
    FUNCTION(const char *, program_get_info_log, (glslang_program_t *program), (program)) \
    FUNCTION(const char *, program_get_info_debug_log, (glslang_program_t *program), (program)) \
    FUNCTION(glslang_resource_t *, resource, (void), ()) \
    FUNCTION(const glslang_resource_t *, default_resource, (void), ()) \
    FUNCTION(const char *, default_resource_string, (void), ()) \
    PROCEDURE(decode_resource_limits, (glslang_resource_t *resources, char *text), (resources, text))
/* clang-format on */

#define GLSLCC_DECLARE_FUNCTION(type, name, parameters, arguments) GLSLCC_API type glslang_own_##name parameters;
#define GLSLCC_DECLARE_PROCEDURE(name, parameters, arguments) GLSLCC_API void glslang_own_##name parameters;
GLSLCC_OWN_FUNCTIONS(GLSLCC_DECLARE_FUNCTION, GLSLCC_DECLARE_PROCEDURE)

/* The shader's own options. A string in them must come from glslang_shader_keep. */
GLSLCC_API glslcc_options *glslang_shader_options(glslang_shader_t *shader);
GLSLCC_API const char *glslang_shader_keep(glslang_shader_t *shader, const char *text);
/* These strings take the place of the input's code. Lengths and names may be NULL, and a length negative. */
GLSLCC_API void glslang_shader_set_strings(glslang_shader_t *shader, const char *const *texts, const int *lengths,
                                           const char *const *names, int count);
/* The preprocessed text, or NULL after a failure. */
GLSLCC_API const char *glslang_shader_expand(glslang_shader_t *shader, const glslang_input_t *input);
GLSLCC_API void glslang_shader_set_source_file(glslang_shader_t *shader, const char *path);
GLSLCC_API void glslang_shader_add_uniform_location(glslang_shader_t *shader, const char *name, int location);
GLSLCC_API void glslang_shader_add_backing(glslang_shader_t *shader, const char *name, glslcc_backing backing);

/* The result lasts until the program is next queried. It is NULL after a failure. */
GLSLCC_API const glslcc_query *glslang_program_query(glslang_program_t *program, unsigned flags);
GLSLCC_API void glslang_program_print_query(glslang_program_t *program);

/* Removes names, sources and lines in place, and returns the new count. Returns 0, with no change, if it is no module.
 */
GLSLCC_API size_t glslang_strip_module(uint32_t *words, size_t count);

/* The assembly, or the reason why there is none. The caller frees it. */
GLSLCC_API char *glslang_disassemble(const unsigned *words, size_t count);

#ifdef __cplusplus
}
#endif

#endif
