/* What the public header promises, beyond what the command line exercises. */
#define _GNU_SOURCE
#undef NDEBUG
#include <assert.h>
#include <fenv.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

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
    return (glslcc_source){.path = path, .text = text, .length = strlen(text)};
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

/* Programs that were built for an earlier libglslcc.so.1 hold these numbers. */
static void test_binary_interface(void)
{
    static_assert(sizeof(void *) != 8 || (sizeof(glslcc_options) == 440 && sizeof(glslcc_result) == 272), "sizes");
    const char *source = "#version 450\nuniform sampler2D s;\nvoid main() { textureSize(s, 0); }\n";
    for (unsigned written_bindings = 0; written_bindings <= 128; written_bindings += 128) {
        glslcc_options options = {.auto_bind_uniforms = true, .query = 1 | written_bindings};
        glslcc_result result = compile("a.frag", source, &options);
        assert(result.succeeded && result.query->uniforms.items[0]->binding == (written_bindings ? -1 : 0));
        glslcc_release(&result);
    }
}

static void test_advice_names_fields(void)
{
    expect_failure("#version 450\nout vec4 c;\nvoid main() {}\n", (glslcc_options){0}, "set 'auto_map_locations'");
    expect_failure("#version 450\nout vec4 c;\nvoid main() {}\n", (glslcc_options){.names_flags = true}, "-fauto-map");
    expect_failure(empty_shader, (glslcc_options){.reserved[3] = 1}, "not zeroed");
    assert(strcmp(glslcc_version(), GLSLCC_VERSION) == 0);
}

static void expect_success(const char *source, glslcc_options options)
{
    glslcc_result result = compile("a.frag", source, &options);
    assert(result.succeeded);
    glslcc_release(&result);
}

static void test_default_version_and_preamble(void)
{
    glslcc_options options = {.default_version = "310es", .preamble = "#define N 2\nconst int v = __VERSION__;"};
    expect_success("int a[v == 310 ? N : -1];\nvoid main() {}\n", options);
    expect_success("// first\n#if N == 2\nint a[v == 310 ? 1 : -1];\nvoid main() {}\n#endif\n", options);
    expect_success("#version 450\nint a[v == 450 ? N : -1];\nvoid main() {}\n", options);
    expect_failure(empty_shader, (glslcc_options){.default_version = "45"}, "version '45'");
}

static glslcc_source string_of(const char *path, const char *text, bool continues)
{
    return (glslcc_source){.path = path, .text = text, .length = strlen(text), .continues = continues};
}

static void test_several_strings(void)
{
    glslcc_source strings[] = {
        string_of("a.frag", "#version 450\n#if 0\n", false),
        string_of("b", "skipped\n#endif\nint a[__FILE__ == 1 && __LINE__ == 3 ? N : -1];\nvoid ma", true),
        string_of("c", "in() {\n    missing;\n}\n", true),
    };
    strings[0].preamble = "#define N 1";
    glslcc_result result = glslcc_link(strings, 3, NULL);
    assert(result.diagnostic_count == 1 && strcmp(result.diagnostics->path, "c") == 0 && result.diagnostics->line == 2);
    glslcc_release(&result);
    strings[2] = string_of("c", "in() {}", true);
    result = glslcc_link(strings, 3, NULL);
    assert(result.succeeded && result.module_count == 1);
    glslcc_release(&result);
}

static glslcc_included_file include_chain(void *user, const char *requested, const char *includer, bool angled,
                                          size_t depth)
{
    static const char text[] = "#include \"inner.h\"\n";
    (void)includer, (void)angled;
    ++*(int *)user;
    assert(depth == (strcmp(requested, "outer.h") == 0 ? 1 : 2));
    return (glslcc_included_file){NULL, depth == 1 ? text : NULL, strlen(text), NULL};
}

static void release_chain(void *user, const glslcc_included_file *file)
{
    *(int *)user = *(int *)user * 10 + (file->text ? 3 : 4);
}

static void test_includes_are_released_and_watched(void)
{
    int calls = 0;
    glslcc_options options = {
        .include_at_depth = include_chain, .release_include = release_chain, .include_user = &calls};
    glslcc_result result = compile("a.frag", "#version 450\n#include \"outer.h\"\n", &options);
    assert(!result.succeeded && calls == 243);
    assert(result.dependencies.count == 2 && strcmp(result.dependencies.items[1], "inner.h") == 0);
    glslcc_release(&result);
}

/* Only the GNU C library can turn traps on. */
#ifndef __GLIBC__
#define feenableexcept(kinds)
#define fegetexcept() 0
#endif

static void test_floating_point_environment(void)
{
    static const char source[] = "#version 450\nlayout(location = 0) out vec4 c;\n"
                                 "void main() { c = vec4(1.0 / 0.0, 1.0 / 3.0, 1e-30 * 1e-10, 0.1); }\n";
    feclearexcept(FE_ALL_EXCEPT);
    glslcc_result usual = compile("a.frag", source, NULL);
    assert(!fetestexcept(FE_ALL_EXCEPT));
    fesetround(FE_DOWNWARD);
    feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
#ifdef __SSE__
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
    int traps = fegetexcept();
    glslcc_result other = compile("a.frag", source, NULL);
    assert(fegetround() == FE_DOWNWARD && fegetexcept() == traps && !fetestexcept(FE_ALL_EXCEPT));
    fesetenv(FE_DFL_ENV);
    assert(usual.succeeded && usual.word_count == other.word_count);
    assert(memcmp(usual.words, other.words, usual.word_count * sizeof *usual.words) == 0);
    glslcc_release(&usual);
    glslcc_release(&other);
}

int main(void)
{
    test_binary_interface();
    test_advice_names_fields();
    test_default_version_and_preamble();
    test_several_strings();
    test_includes_are_released_and_watched();
    test_floating_point_environment();
    test_no_options();
    test_failures();
    test_linking();
    test_result_outlives_the_arguments();
    return EXIT_SUCCESS;
}
