/* The version of glslang whose interface this is. Only glslcc defines GLSLANG_IS_GLSLCC. */
#ifndef GLSLCC_BUILD_INFO_H
#define GLSLCC_BUILD_INFO_H

#define GLSLANG_IS_GLSLCC 1
#define GLSLANG_VERSION_MAJOR 16
#define GLSLANG_VERSION_MINOR 6
#define GLSLANG_VERSION_PATCH 0
#define GLSLANG_VERSION_FLAVOR "glslcc"

/* Positive if this version is the later one. */
#define GLSLCC_VERSION_LEAD(major, minor, patch)                                                                       \
    (GLSLANG_VERSION_MAJOR != (major)   ? GLSLANG_VERSION_MAJOR - (major)                                              \
     : GLSLANG_VERSION_MINOR != (minor) ? GLSLANG_VERSION_MINOR - (minor)                                              \
                                        : GLSLANG_VERSION_PATCH - (patch))
#define GLSLANG_VERSION_GREATER_THAN(major, minor, patch) (GLSLCC_VERSION_LEAD(major, minor, patch) > 0)
#define GLSLANG_VERSION_GREATER_OR_EQUAL_TO(major, minor, patch) (GLSLCC_VERSION_LEAD(major, minor, patch) >= 0)
#define GLSLANG_VERSION_LESS_THAN(major, minor, patch) (GLSLCC_VERSION_LEAD(major, minor, patch) < 0)
#define GLSLANG_VERSION_LESS_OR_EQUAL_TO(major, minor, patch) (GLSLCC_VERSION_LEAD(major, minor, patch) <= 0)

#endif
