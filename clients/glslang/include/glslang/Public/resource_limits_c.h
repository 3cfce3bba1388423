/* glslang's default resource limits, and its limit files. */
#ifndef GLSLCC_PUBLIC_RESOURCE_LIMITS_C_H
#define GLSLCC_PUBLIC_RESOURCE_LIMITS_C_H

#include "../Include/glslang_c_interface.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One structure for the whole process to fill in. It starts zeroed. */
GLSLCC_API glslang_resource_t *glslang_resource(void);
GLSLCC_API const glslang_resource_t *glslang_default_resource(void);
GLSLCC_API const char *glslang_default_resource_string(void);
GLSLCC_API void glslang_decode_resource_limits(glslang_resource_t *resources, char *text);

#ifdef __cplusplus
}
#endif

#endif
