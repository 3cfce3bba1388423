/* glslang's default limits, and its files of limits: names and numbers, parted by white space. */
#include <glslang/Include/glslcc_additions.h>
#include <stdio.h>
#include <string.h>

#define SPACES " \t\r\n"

#define LIMIT_DEFAULT(name, cpp_field, c_field, value) .c_field = value,
#define ABILITY_DEFAULT(cpp_field, c_field) .limits.c_field = true,
#define LIMIT_LINE(name, cpp_field, c_field, value) #name " " #value "\n"
#define ABILITY_LINE(cpp_field, c_field) #cpp_field " 1\n"
#define LIMIT_FIELD(name, cpp_field, c_field, value) {#name, offsetof(glslang_resource_t, c_field)},
#define ABILITY_FIELD(cpp_field, c_field) {#cpp_field, offsetof(glslang_resource_t, limits.c_field)},

GLSLCC_API glslang_resource_t *glslang_own_resource(void)
{
    static glslang_resource_t callers;
    return &callers;
}

GLSLCC_API const glslang_resource_t *glslang_own_default_resource(void)
{
    static const glslang_resource_t defaults = {GLSLCC_LIMIT_ROWS(LIMIT_DEFAULT) GLSLCC_ABILITY_ROWS(ABILITY_DEFAULT)};
    return &defaults;
}

GLSLCC_API const char *glslang_own_default_resource_string(void)
{
    return GLSLCC_LIMIT_ROWS(LIMIT_LINE) GLSLCC_ABILITY_ROWS(ABILITY_LINE);
}

static bool set_limit(glslang_resource_t *resources, const char *name, size_t length, int value)
{
    static const struct {
        char name[48];
        size_t offset;
    } fields[] = {GLSLCC_LIMIT_ROWS(LIMIT_FIELD) GLSLCC_ABILITY_ROWS(ABILITY_FIELD)};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (strlen(fields[i].name) != length || memcmp(fields[i].name, name, length) != 0)
            continue;
        void *field = (char *)resources + fields[i].offset;
        if (fields[i].offset < offsetof(glslang_resource_t, limits))
            *(int *)field = value;
        else
            *(bool *)field = value;
        return true;
    }
    return false;
}

/* The interface has no other way to tell of a fault than to print it. */
GLSLCC_API void glslang_own_decode_resource_limits(glslang_resource_t *resources, char *text)
{
    while (*(text += strspn(text, SPACES))) {
        const char *name = text;
        size_t length = strcspn(name, SPACES);
        int value = (int)strtol(name + length, &text, 10);
        if (text == name + length) {
            fprintf(stderr, "error: the limit '%.*s' needs a value\n", (int)length, name);
            return;
        }
        if (!set_limit(resources, name, length, value))
            fprintf(stderr, "warning: unknown limit '%.*s'\n", (int)length, name);
    }
}
