/* The functions that belong to no shader or program, and glslang's names for our own functions. */
#include <glslang/Public/resource_limits_c.h>
#include <glslang/build_info.h>

#include "clients/glslang/objects.h"

#define FORWARD_FUNCTION(type, name, parameters, arguments)                                                            \
    type glslang_##name parameters                                                                                     \
    {                                                                                                                  \
        return glslang_own_##name arguments;                                                                           \
    }
#define FORWARD_PROCEDURE(name, parameters, arguments)                                                                 \
    void glslang_##name parameters                                                                                     \
    {                                                                                                                  \
        glslang_own_##name arguments;                                                                                  \
    }
GLSLCC_OWN_FUNCTIONS(FORWARD_FUNCTION, FORWARD_PROCEDURE)

GLSLCC_API void glslang_own_get_version(glslang_version_t *version)
{
    *version = (glslang_version_t){GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH,
                                   GLSLANG_VERSION_FLAVOR "-" GLSLCC_VERSION};
}

/* glslcc has nothing to set up. */
int glslang_initialize_process(void)
{
    return 1;
}

void glslang_finalize_process(void)
{
}

char *glslang_disassemble(const unsigned *words, size_t count)
{
    return disassemble(words, count).bytes;
}

/* glslcc always maps as glslang's GLSL mapper and resolver do, so each is just a distinct pointer that is not NULL. */

glslang_mapper_t *glslang_glsl_mapper_create(void)
{
    return malloc(1);
}

void glslang_glsl_mapper_delete(glslang_mapper_t *mapper)
{
    free(mapper);
}

glslang_resolver_t *glslang_glsl_resolver_create(glslang_program_t *program, glslang_stage_t stage)
{
    (void)program, (void)stage;
    return malloc(1);
}

void glslang_glsl_resolver_delete(glslang_resolver_t *resolver)
{
    free(resolver);
}
