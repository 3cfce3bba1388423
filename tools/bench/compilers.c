#define _GNU_SOURCE
#include "tools/bench/compilers.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>

static glslcc_included_file find_include(void *user, const char *requested, const char *includer, bool angled)
{
    Compilation *compilation = user;
    const Strings *folders = &compilation->task->include_folders;
    const char *slash = strrchr(includer, '/');
    for (unsigned i = angled; i <= folders->count; i++) {
        const char *path = i ? arena_format(compilation->arena, "%s/%s", folders->items[i - 1], requested)
                             : arena_format(compilation->arena, "%.*s%s", slash ? (int)(slash + 1 - includer) : 0,
                                            includer, requested);
        size_t length;
        char *text = read_whole_file(path, &length);
        if (text) {
            PUSH(compilation->arena, &compilation->included, text);
            return (glslcc_included_file){path, text, length};
        }
    }
    return (glslcc_included_file){0};
}

static shaderc_include_result *find_peer_include(void *user, const char *requested, int type, const char *includer,
                                                 size_t depth)
{
    (void)depth;
    glslcc_included_file file = find_include(user, requested, includer, type == shaderc_include_type_standard);
    shaderc_include_result found = {"", 0, "", 0};
    if (file.text)
        found = (shaderc_include_result){file.path, strlen(file.path), file.text, file.length};
    return arena_copy(((Compilation *)user)->arena, &found, sizeof found);
}

static void keep_peer_include(void *user, shaderc_include_result *result)
{
    (void)user, (void)result;
}

static void release_includes(Compilation *compilation)
{
    while (compilation->included.count)
        free(compilation->included.items[--compilation->included.count]);
}

static shaderc_shader_kind peer_kind(const char *stage)
{
    static const struct {
        const char *prefix;
        shaderc_shader_kind kind;
    } kinds[] = {
        {"vert", shaderc_vertex_shader},        {"frag", shaderc_fragment_shader},
        {"comp", shaderc_compute_shader},       {"geom", shaderc_geometry_shader},
        {"tesc", shaderc_tess_control_shader},  {"tese", shaderc_tess_evaluation_shader},
        {"tessc", shaderc_tess_control_shader}, {"tesse", shaderc_tess_evaluation_shader},
        {"mesh", shaderc_mesh_shader},          {"task", shaderc_task_shader},
        {"rgen", shaderc_raygen_shader},        {"rint", shaderc_intersection_shader},
        {"rahit", shaderc_anyhit_shader},       {"rchit", shaderc_closesthit_shader},
        {"rmiss", shaderc_miss_shader},         {"rcall", shaderc_callable_shader},
    };
    for (size_t i = 0; stage && i < COUNT_OF(kinds); i++)
        if (strncmp(stage, kinds[i].prefix, strlen(kinds[i].prefix)) == 0)
            return kinds[i].kind;
    return shaderc_glsl_infer_from_source;
}

static void define_macros(Compilation *compilation)
{
    Text preamble = {0};
    FOR_EACH(definition, &compilation->task->definitions) {
        size_t length = strcspn(*definition, "=");
        const char *value = *definition + length + ((*definition)[length] == '=');
        text_format(compilation->arena, &preamble, "#define %.*s %s\n", (int)length, *definition, value);
        shaderc_compile_options_add_macro_definition(compilation->peer_options, *definition, length, value,
                                                     strlen(value));
    }
    compilation->own_options.preamble = preamble.items;
}

static void make_options(Compilation *compilation)
{
    const Task *task = compilation->task;
    compilation->own_options = (glslcc_options){.stage = task->stage,
                                                .spirv_version = task->spirv_version,
                                                .include = find_include,
                                                .include_user = compilation};
    shaderc_compile_options_t options = compilation->peer_options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_0 | (task->vulkan_version - 10) << 12);
    if (task->spirv_version)
        shaderc_compile_options_set_target_spirv(options, shaderc_spirv_version_1_0 | (task->spirv_version - 10) << 8);
    shaderc_compile_options_set_include_callbacks(options, find_peer_include, keep_peer_include, compilation);
}

/* A source that does not preprocess becomes empty, and both sides reject it. */
static void preprocess(Compilation *compilation)
{
    shaderc_compilation_result_t result = shaderc_compile_into_preprocessed_text(
        compilation->peer, compilation->source, compilation->length, compilation->peer_kind, compilation->task->path,
        "main", compilation->peer_options);
    free(compilation->source);
    compilation->length = shaderc_result_get_length(result);
    compilation->source = strndup(compilation->length ? shaderc_result_get_bytes(result) : "", compilation->length);
    shaderc_result_release(result);
    release_includes(compilation);
    shaderc_compile_options_release(compilation->peer_options);
    make_options(compilation);
}

void prepare_compilation(Compilation *compilation, Arena *arena, shaderc_compiler_t peer, const Task *task,
                         bool preprocesses)
{
    *compilation = (Compilation){task, .peer = peer, .peer_kind = peer_kind(task->stage), .arena = arena};
    compilation->source = read_whole_file(task->path, &compilation->length);
    if (!compilation->source)
        fail("cannot read '%s'", task->path);
    make_options(compilation);
    define_macros(compilation);
    if (preprocesses)
        preprocess(compilation);
    set_optimization(compilation, task->optimizes);
}

void set_optimization(Compilation *compilation, bool optimizes)
{
    compilation->own_options.optimization = compilation->own_options.strip_names = optimizes;
    shaderc_compile_options_set_optimization_level(compilation->peer_options,
                                                   optimizes ? shaderc_optimization_level_performance
                                                             : shaderc_optimization_level_zero);
}

void finish_compilation(Compilation *compilation)
{
    free(compilation->source);
    shaderc_compile_options_release(compilation->peer_options);
}

static unsigned count_instructions(const uint32_t *words, size_t word_count)
{
    enum { HEADER_WORDS = 5 };
    unsigned count = 0;
    for (size_t i = HEADER_WORDS; i < word_count; i += words[i] >> SpvWordCountShift) {
        SpvOp opcode = words[i] & SpvOpCodeMask;
        count += (count > 0 || opcode == SpvOpFunction) && opcode != SpvOpLine && opcode != SpvOpNoLine;
    }
    return count;
}

static bool compile_with_own(Compilation *compilation, unsigned *instruction_count)
{
    glslcc_result result =
        glslcc_compile(compilation->task->path, compilation->source, compilation->length, &compilation->own_options);
    bool succeeded = result.succeeded;
    if (instruction_count)
        *instruction_count = count_instructions(result.words, result.word_count);
    glslcc_release(&result);
    return succeeded;
}

static bool compile_with_peer(Compilation *compilation, unsigned *instruction_count)
{
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(compilation->peer, compilation->source, compilation->length, compilation->peer_kind,
                                 compilation->task->path, "main", compilation->peer_options);
    bool succeeded = shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
    if (instruction_count)
        *instruction_count = count_instructions((const uint32_t *)shaderc_result_get_bytes(result),
                                                shaderc_result_get_length(result) / sizeof(uint32_t));
    shaderc_result_release(result);
    return succeeded;
}

Cost run_compilation(Compilation *compilation, Side side, unsigned *instruction_count)
{
    double processor = seconds_on(CLOCK_THREAD_CPUTIME_ID), wall = seconds_on(CLOCK_MONOTONIC);
    bool succeeded = (side == OWN ? compile_with_own : compile_with_peer)(compilation, instruction_count);
    wall = seconds_on(CLOCK_MONOTONIC) - wall;
    processor = seconds_on(CLOCK_THREAD_CPUTIME_ID) - processor;
    release_includes(compilation);
    return (Cost){wall, processor, .status = !succeeded};
}
