#include "tests/fuzz/input.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/arena.h"

static glslcc_included_file include_tail(void *user, const char *requested, const char *includer, bool angled)
{
    (void)includer, (void)angled;
    Sample *input = user;
    if (++input->inclusions > MOST_INCLUSIONS)
        return (glslcc_included_file){0};
    return (glslcc_included_file){requested, input->source + input->length / 2, input->length - input->length / 2,
                                  NULL};
}

bool read_sample(Sample *input, const uint8_t *bytes, size_t size)
{
    /* In the order of the letters that tests/fuzz/seeds gives them. */
    static const char *const stages[] = {"vert", "tesc", "tese", "geom",  "frag",  "comp",  "task",
                                         "mesh", "rgen", "rint", "rahit", "rchit", "rmiss", "rcall"};
    static const unsigned versions[] = {10, 13, 15, 16};
    if (size < HEADER_SIZE)
        return false;
    unsigned flags = (uint8_t)(bytes[1] - '0');
    *input = (Sample){.source = (const char *)bytes + HEADER_SIZE, .length = size - HEADER_SIZE};
    input->options = (glslcc_options){
        .stage = stages[(uint8_t)(bytes[0] - 'a') % COUNT_OF(stages)],
        .spirv_version = versions[flags & 3],
        .optimization = flags & 4 ? GLSLCC_OPTIMIZE_SPEED : GLSLCC_OPTIMIZE_NONE,
        .keep_variables = (flags & 0x18) == 8,
        .debug_info = (flags & 0x30) == 0x10   ? GLSLCC_DEBUG_FULL
                      : (flags & 0x38) == 0x20 ? GLSLCC_DEBUG_LINES
                                               : GLSLCC_DEBUG_NONE,
        .opengl = (flags & 0x43) == 0x40,
        .reflect = flags & 0x20,
        .verify_ir = true,
        .auto_map_locations = true,
        .auto_bind_uniforms = true,
        .include = include_tail,
        .include_user = input,
    };
    return true;
}

bool has_error(const glslcc_result *result)
{
    for (size_t i = 0; i < result->diagnostic_count; i++)
        if (result->diagnostics[i].severity == GLSLCC_ERROR)
            return true;
    return false;
}

void report_finding(const char *kind, const uint8_t *bytes, size_t size)
{
    const char *folder = getenv("FINDINGS");
    if (!folder) {
        fprintf(stderr, "%s\n", kind);
        abort();
    }
    /* Ids and names differ from one input to the next, so only the message's other words make the file's name.
     */
    char path[512];
    size_t length = (size_t)snprintf(path, sizeof path / 2, "%s/", folder), end = length + 200;
    for (bool quoted = false; *kind && strncmp(kind, "\n  ", 3) != 0 && length < end; kind++) {
        quoted ^= *kind == '\'';
        if (!quoted && (isalpha((unsigned char)*kind) || *kind == ' '))
            path[length++] = *(*kind == ' ' ? "_" : kind);
    }
    path[length] = '\0';
    struct stat earlier;
    FILE *file = stat(path, &earlier) == 0 && (size_t)earlier.st_size <= size ? NULL : fopen(path, "wb");
    if (file) {
        fwrite(bytes, 1, size, file);
        fclose(file);
    }
}
