/* The library's steps give what glslcc_link gives, however the units are grouped, reused and released. */
#undef NDEBUG
#include <assert.h>
#include <glslcc.h>
#include <stdlib.h>
#include <string.h>

#define SHARED "#version 450\n#include \"camera.glsl\"\n#define TWICE(x) (x + x)\n"

static const char camera[] = "struct Lens { float zoom; }; uniform Camera { mat4 view; Lens lens[2]; };\n";
static const char vertex[] =
    SHARED "out vec2 uv; out float late; uniform sampler2D maps[];\n"
           "void main() { gl_Position = view[0] + texture(maps[1], uv); uv = vec2(TWICE(1)); }";
static const char fragment[] = SHARED "in float late; in vec2 uv; in float stray; out vec4 colour;\n"
                                      "uniform sampler2D maps[5];\n"
                                      "void main() { colour = texture(maps[0], TWICE(uv)) * lens[1].zoom * stray; }";

static const glslcc_source pair[] = {{"a.frag", fragment, sizeof fragment - 1, NULL, NULL, false},
                                     {"a.vert", vertex, sizeof vertex - 1, NULL, NULL, false}};

static int inclusions;

static glslcc_included_file include(void *user, const char *requested, const char *includer, bool angled)
{
    (void)user, (void)includer, (void)angled;
    inclusions++;
    return (glslcc_included_file){requested, camera, sizeof camera - 1, NULL};
}

static const glslcc_options usual = {.include = include, .auto_bind_uniforms = true, .auto_map_locations = true};

static glslcc_source source_of(const char *path, const char *text)
{
    return (glslcc_source){.path = path, .text = text, .length = strlen(text)};
}

/* The unit must not need the caller's text afterwards. */
static glslcc_result analyze(glslcc_source source, const glslcc_options *options)
{
    char *copy = malloc(source.length);
    assert(copy);
    source.text = memcpy(copy, source.text, source.length);
    glslcc_result unit = glslcc_analyze(&source, 1, options);
    memset(copy, '?', source.length);
    free(copy);
    return unit;
}

static void expect_modules(const glslcc_result *pipeline, const glslcc_source *sources, const glslcc_options *options)
{
    glslcc_result whole = glslcc_link(sources, 2, options), made = glslcc_generate(pipeline, NULL, options);
    assert(strcmp(whole.log, pipeline->log) == 0 && whole.failed_to_link == pipeline->failed_to_link);
    assert(whole.succeeded == made.succeeded && whole.module_count == made.module_count);
    assert(whole.dependencies.count == pipeline->dependencies.count);
    for (size_t i = 0; i < whole.module_count; i++) {
        const glslcc_module *a = &whole.modules[i], *b = &made.modules[i];
        assert(a->first_source == b->first_source && a->word_count == b->word_count);
        assert(memcmp(a->words, b->words, a->word_count * sizeof *a->words) == 0);
    }
    glslcc_release(&whole);
    glslcc_release(&made);
}

/* The first pipeline takes the units' trees, and the second has to analyse their texts again. */
static bool links_as_a_whole(const glslcc_source *sources, glslcc_options options)
{
    glslcc_result units[] = {analyze(sources[0], &options), analyze(sources[1], &options)};
    assert(units[0].succeeded && units[1].succeeded);
    inclusions = 0;
    glslcc_result pipelines[] = {glslcc_link_units(units, 2, &options), glslcc_link_units(units, 2, &options)};
    assert(inclusions == 0);
    glslcc_release(&units[0]);
    glslcc_release(&units[1]);
    bool succeeded = pipelines[0].succeeded;
    for (int i = 0; i < 2; i++) {
        glslcc_options later = options;
        expect_modules(&pipelines[i], sources, &later);
        later.optimization = GLSLCC_OPTIMIZE_SPEED;
        later.debug_info = GLSLCC_DEBUG_FULL;
        later.invert_y = true;
        expect_modules(&pipelines[i], sources, &later);
        expect_modules(&pipelines[i], sources, &options);
        glslcc_release(&pipelines[i]);
    }
    return succeeded;
}

static void test_groupings(void)
{
    glslcc_options relaxed = usual, opengl = usual;
    relaxed.relaxed_vulkan = opengl.opengl = true;
    assert(links_as_a_whole(pair, usual));
    glslcc_options zeroed = usual;
    zeroed.zero_init = true;
    assert(links_as_a_whole(pair, zeroed));
    const glslcc_source loose[] = {
        source_of("a.vert", "#version 450\nstruct A { float a, b; }; uniform A x; void main() { gl_PointSize = x.a; }"),
        source_of("a.frag", "#version 450\nstruct B { int b; }; uniform B y; uniform int z; out int c;\n"
                            "void main() { c = y.b + z; }")};
    assert(links_as_a_whole(loose, relaxed) && links_as_a_whole(loose, opengl));
    const glslcc_source halves[] = {source_of("a.comp", "#version 450\nvoid f(); void main() { f(); }"),
                                    source_of("b.comp", "#version 450\nvoid f() {}")};
    assert(links_as_a_whole(halves, usual));
    const glslcc_source at_odds[] = {
        pair[0],
        source_of("b.vert", "#version 450\n#define T vec3\n#extension GL_old : warn\nout T uv; void main() {}")};
    assert(!links_as_a_whole(at_odds, usual));
}

/* Each unit has sized its arrays alone, and another stage may or may not agree with that. */
static void test_arrays_across_stages(void)
{
#define MAPS(size, index) "uniform sampler2D maps[" size "]; void main() { textureSize(maps[" index "], 0); }"
#define START "#version 450\n#extension GL_EXT_nonuniform_qualifier : require\nuniform U { int i; };\n"
    static const char *const ways[] = {START MAPS("", "1"), START MAPS("", "3"), START MAPS("4", "0"),
                                       START MAPS("", "i"), START "uniform sampler2D maps[]; void main() {}"};
    for (size_t i = 0; i < 5; i++)
        for (size_t j = 0; j < 5; j++) {
            const glslcc_source sources[] = {source_of("a.vert", ways[i]), source_of("a.frag", ways[j])};
            assert(links_as_a_whole(sources, usual));
        }
    const glslcc_source distances[] = {
        source_of("a.vert", "#version 450\nvoid main() { gl_ClipDistance[2] = 0; }"),
        source_of("a.geom", "#version 450\nlayout(points) in; layout(points, max_vertices = 1) out;\n"
                            "void main() { gl_Position = gl_in[0].gl_Position; }")};
    glslcc_options warning = usual;
    warning.warnings = "all";
    assert(links_as_a_whole(distances, usual));
    const glslcc_source no_position[] = {source_of("a.vert", "#version 450\nvoid main() {}"), distances[1]};
    assert(links_as_a_whole(no_position, warning));
}

static void test_numbers_and_warnings_are_made_once(void)
{
    const glslcc_source blocks[] = {
        source_of("a.vert",
                  "#version 450\nout float a; out B { vec2 b; }; uniform V { int v; }; void main() { a = v; }"),
        source_of("a.frag", "#version 450\nin B { vec2 b; }; in float a; uniform F { int f; }; out float c;\n"
                            "void main() { c = a + b.x + f; }")};
    glslcc_options options = usual;
    options.warnings = "all";
    assert(links_as_a_whole(blocks, options));
    const glslcc_source in_macro[] = {
        pair[1], source_of("a.frag", "#version 450\n#define IDLE int idle\nvoid main() { IDLE; }")};
    assert(links_as_a_whole(in_macro, options));
}

static void test_each_stage_has_its_target_and_limits(void)
{
    glslcc_options old = usual, recent = usual;
    recent.spirv_version = 15;
    recent.limits = &(glslcc_limit){"gl_MaxDrawBuffers", 3};
    recent.limit_count = 1;
    glslcc_result units[] = {
        analyze(source_of("a.vert", "#version 450\nint a[gl_MaxDrawBuffers != 3 ? 1 : -1]; void main() {}"), &old),
        analyze(source_of("a.frag", "#version 450\n#extension GL_KHR_shader_subgroup_basic : require\n"
                                    "int a[gl_MaxDrawBuffers == 3 ? 1 : -1]; void main() { subgroupElect(); }"),
                &recent)};
    for (int i = 0; i < 2; i++) {
        glslcc_result pipeline = glslcc_link_units(units, 2, &usual), made = glslcc_generate(&pipeline, NULL, NULL);
        glslcc_release(&pipeline);
        assert(made.succeeded && made.modules[0].words[1] == 0x10000 && made.modules[1].words[1] == 0x10500);
        glslcc_release(&made);
    }
    glslcc_release(&units[0]);
    glslcc_release(&units[1]);
}

static void expect_refusal(glslcc_result result, const char *words)
{
    assert(!result.succeeded && !result.words && strstr(result.log, words));
    glslcc_release(&result);
}

static void test_later_options_and_misuse(void)
{
    glslcc_options options = usual;
    glslcc_result unit = analyze(pair[1], &options);
    options.binding_bases = &(glslcc_binding_base){.kind = GLSLCC_BINDING_UNIFORM_BLOCK, .base = 7};
    options.binding_base_count = 1;
    options.reflect = true;
    glslcc_result pipeline = glslcc_link_units(&unit, 1, &options),
                  made = glslcc_generate(&pipeline, "vertex", &options);
    glslcc_result query = glslcc_query_pipeline(&pipeline, NULL);
    assert(made.reflection->descriptors.count == 2 && query.query->uniform_blocks.items[0]->binding == 7);
    expect_refusal(glslcc_generate(&pipeline, "frag", NULL), "no fragment shader");
    expect_refusal(glslcc_generate(&unit, NULL, NULL), "glslcc_link_units");
    expect_refusal(glslcc_link_units(&pipeline, 1, NULL), "glslcc_analyze");
    expect_refusal(glslcc_link_units(&unit, 1, NULL), "set 'auto_bind_uniforms'");
    options = (glslcc_options){.advice = &(glslcc_advice){"auto_map_locations", "tick the box"}, .advice_count = 1};
    expect_refusal(analyze(source_of("a.vert", "#version 450\nin float x; void main() {}"), &options),
                   "or tick the box");
    expect_refusal(analyze(source_of("a.vert", "#version 450\n#error compile with -R"), NULL),
                   "error: #error compile with");
    glslcc_release(&unit);
    glslcc_release(&query);
    glslcc_release(&pipeline);
    glslcc_release(&made);
}

static size_t allocations_left, live_blocks;

static void *allocate(void *user, size_t size)
{
    (void)user;
    if (!allocations_left--)
        return NULL;
    live_blocks++;
    return malloc(size);
}

static void release(void *user, void *block)
{
    (void)user;
    live_blocks--;
    free(block);
}

/* The steps go on after a failure, as a careless caller's would. */
static void test_each_allocation_fails_in_turn(void)
{
    glslcc_options options = usual;
    options.allocator = (glslcc_allocator){allocate, release, NULL};
    options.debug_info = GLSLCC_DEBUG_FULL;
    for (size_t allowed = 0, has_failed = true; has_failed; allowed++) {
        allocations_left = allowed;
        glslcc_result results[8] = {analyze(pair[0], &options), analyze(pair[1], &options)};
        for (int i = 2; i < 8; i += 3) {
            results[i] = glslcc_link_units(results, 2, &options);
            results[i + 1] = glslcc_generate(&results[i], NULL, &options);
            results[i + 2] = glslcc_query_pipeline(&results[i], &options);
        }
        has_failed = false;
        for (int i = 0; i < 8; i++) {
            assert(has_failed || results[i].succeeded || strstr(results[i].log, "out of memory"));
            has_failed |= !results[i].succeeded;
            glslcc_release(&results[i]);
        }
        assert(live_blocks == 0 && has_failed == (allocations_left > allowed));
    }
}

int main(void)
{
    test_groupings();
    test_arrays_across_stages();
    test_numbers_and_warnings_are_made_once();
    test_each_stage_has_its_target_and_limits();
    test_later_options_and_misuse();
    test_each_allocation_fails_in_turn();
}
