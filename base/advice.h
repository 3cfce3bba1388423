/* Advice is the part of a message that tells the user which option to change. Each client has other names for the
 * options, so a message holds no flag and asks for the phrase instead:
 *
 *     report_error(context, range, "'%s' needs a location, or %s", name, advise(context, ADVICE_auto_map_locations));
 *
 * That ends in "set 'auto_map_locations'" for a caller of the library, in "compile with -fauto-map-locations" under
 * `names_flags`, and in the client's own words if the options list some. */
#ifndef BASE_ADVICE_H
#define BASE_ADVICE_H

#include "base/diagnostic.h"

/* Its public name, the library's phrase and glslc's. $S is the minor version of SPIR-V, and $V that of Vulkan. */
/* clang-format off */
#define ADVICE_ROWS(ROW) \
    ROW(spirv_version, "compile with 'spirv_version' 1$S", "compile with --target-env=vulkan1.$V, or with --target-spv=spv1.$S") \
    ROW(opengl_spirv_version, "compile with 'spirv_version' 1$S", "compile with --target-spv=spv1.$S") \
    ROW(opengl, "set 'opengl'", "compile with --target-env=opengl") \
    ROW(vulkan, "unset 'opengl'", "compile with --target-env=vulkan") \
    ROW(spirv, "unset 'without_spirv'", "compile with -V or -G") \
    ROW(relaxed_vulkan, "set 'relaxed_vulkan'", "compile with -R") \
    ROW(default_version, "set 'default_version'", "compile with -std=450") \
    ROW(stage, "name the file as in 'shader.frag', set 'stage'", "name the file as in 'shader.frag', compile with -fshader-stage=fragment") \
    ROW(auto_map_locations, "set 'auto_map_locations'", "compile with -fauto-map-locations") \
    ROW(auto_bind_uniforms, "set 'auto_bind_uniforms'", "compile with -fauto-bind-uniforms") \
    ROW(include, "no include callback supplied it", "add its folder with -I") \
    ROW(limits, "raise it in 'limits'", "raise it with -flimit") \
    ROW(no_export, "unset 'export_functions'", "leave out --no-link")
/* clang-format on */

#define ADVICE_CONSTANT(name, for_library, for_glslc) ADVICE_##name,
typedef enum { ADVICE_ROWS(ADVICE_CONSTANT) ADVICE_COUNT } Advice;

COLD const char *advise(const Context *context, Advice advice);
/* How to get a target with this version of SPIR-V, as in 13 for 1.3. */
COLD const char *advise_spirv_version(const Context *context, uint32_t version);

#endif
