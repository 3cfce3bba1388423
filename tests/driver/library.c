/* What the public header promises, beyond what the command line exercises. */
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "glslcc.h"

static const char empty_shader[] = "#version 450\nvoid main() {}\n";

static glslcc_result compile(const char *path, const char *source, const glslcc_options *options)
{
    return glslcc_compile(path, source, strlen(source), options);
}

static void test_no_options(void)
{
    glslcc_result result = compile("a.frag", empty_shader, NULL);
    assert(result.succeeded && result.words[0] == 0x07230203 && result.words[1] == 0x10000);
    assert(strcmp(result.stage, "frag") == 0 && !*result.log && !result.diagnostic_count && !result.reflection);
    glslcc_release(&result);
    assert(!result.words);
    glslcc_release(&result);
}

static void expect_failure(const char *source, glslcc_options options, const char *message)
{
    glslcc_result result = compile("a.frag", source, &options);
    assert(!result.succeeded && !result.words);
    assert(strstr(result.diagnostics[0].message, message) && strstr(result.log, message));
    glslcc_release(&result);
}

static void test_failures(void)
{
    const glslcc_binding_base base = {.stage = "pixel"};
    expect_failure(empty_shader, (glslcc_options){.stage = "pixel"}, "unknown stage");
    expect_failure(empty_shader, (glslcc_options){.spirv_version = 17}, "unknown SPIR-V version");
    expect_failure(empty_shader, (glslcc_options){.version = "100"}, "version '100'");
    expect_failure(empty_shader, (glslcc_options){.binding_bases = &base, .binding_base_count = 1}, "unknown stage");
    expect_failure("#version 450\n#include \"a.h\"\n", (glslcc_options){0}, "cannot find");
    expect_failure("", (glslcc_options){0}, "empty");
}

static glslcc_source source_of(const char *path, const char *text)
{
    return (glslcc_source){path, text, strlen(text), NULL};
}

static void test_linking(void)
{
    glslcc_source sources[] = {
        source_of("a.frag", "#version 450\nin vec2 b; float f(); void main() { gl_FragDepth = f() + b.x; }\n"),
        source_of("library", "#version 450\nuniform float u; float f() { return u; }\n"),
        source_of("a.vert", "#version 450\nout vec2 a, b; void main() {}\n"),
    };
    const glslcc_options options = {.reflect = true, .auto_map_locations = true, .relaxed_vulkan = true};
    glslcc_result result = glslcc_link(sources, 3, &options);
    assert(result.succeeded && result.module_count == 2 && result.words == result.modules[0].words);
    const glslcc_module *fragment = &result.modules[1];
    assert(strcmp(result.stage, "vert") == 0 && result.modules[0].first_source == 2 && fragment->first_source == 0);
    assert(fragment->reflection->inputs.items[0].location == 1);
    assert(strcmp(fragment->reflection->descriptors.items[0].type, "gl_DefaultUniformBlock") == 0);
    glslcc_release(&result);

    result = glslcc_link(sources, 1, &options);
    assert(!result.succeeded && result.failed_to_link && !result.modules);
    glslcc_release(&result);
    result = glslcc_link(NULL, 0, NULL);
    assert(!result.succeeded && !result.failed_to_link);
    glslcc_release(&result);
}

static glslcc_included_file include_faulty_header(void *path, const char *requested, const char *includer, bool angled)
{
    static const char text[] = "#pragma once\nint x = missing;\n";
    assert(strcmp(requested, "a.h") == 0 && strcmp(includer, "a.frag") == 0 && angled);
    return (glslcc_included_file){path, text, sizeof text - 1, NULL};
}

static void test_result_outlives_the_arguments(void)
{
    char path[] = "a.frag", header_path[] = "found/a.h";
    glslcc_options options = {.include = include_faulty_header, .include_user = header_path};
    glslcc_result result = compile(path, "#version 450\n#include <a.h>\n#include <a.h>\nvoid main() {}\n", &options);
    path[0] = header_path[0] = '\0';

    assert(!result.succeeded && result.diagnostic_count == 2);
    const glslcc_diagnostic *error = &result.diagnostics[0], *note = &result.diagnostics[1];
    assert(error->severity == GLSLCC_ERROR && strcmp(error->path, "found/a.h") == 0);
    assert(error->line == 2 && error->column == 9 && error->end_line == 2 && error->end_column == 16);
    assert(note->severity == GLSLCC_NOTE && strcmp(note->path, "a.frag") == 0 && note->line == 2);
    assert(result.dependencies.count == 1 && strcmp(result.dependencies.items[0], "found/a.h") == 0);
    glslcc_release(&result);
}

int main(void)
{
    test_no_options();
    test_failures();
    test_linking();
    test_result_outlives_the_arguments();
    return EXIT_SUCCESS;
}
