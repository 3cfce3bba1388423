/* What the stand-ins for libshaderc and libglslang share. Like them, it knows the compiler only by its public header.
 */
#ifndef CLIENTS_DROPIN_DROPIN_H
#define CLIENTS_DROPIN_DROPIN_H

#include "base/include/glslcc_limits.h"
#include "base/portable.h"
#include "driver/glslcc.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define LIMIT_INDEX(name, cpp_field, c_field, value) LIMIT_##name,
enum { GLSLCC_LIMIT_ROWS(LIMIT_INDEX) LIMIT_COUNT };

/* numbers.c: the peers' numbers in the terms of glslcc_options. */
const char *limit_constant(size_t index);
unsigned spirv_version_of(uint32_t header_word);
unsigned vulkan_version_of(uint32_t api_version);

/* text.c: adds to a text from malloc, which may start as NULL. If memory runs out, frees it and returns false. */
bool append_text(char **text, size_t *length, const char *format, ...) PRINTF_LIKE(3);

/* The bytes are the product, or else the reason for the failure. They end in a zero that the length leaves out, and the
 * caller frees them. They are NULL if memory ran out. */
typedef struct {
    bool succeeded;
    char *bytes;
    size_t length;
} ToolOutput;

/* spirv_tools.c: these load SPIRV-Tools' library. Without it, `validate` passes and the others fail. */
ToolOutput assemble(const char *text, size_t length, unsigned spirv_version);
ToolOutput disassemble(const uint32_t *words, size_t count);
ToolOutput validate(const uint32_t *words, size_t count, const glslcc_options *options);

#endif
