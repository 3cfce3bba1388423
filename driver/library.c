/* The library's entry point: the whole pipeline, inside the one setjmp. */
#include <stdlib.h>

#include "base/render.h"
#include "driver/glslcc.h"
#include "spvgen/spvgen.h"

typedef struct {
    Arena arena;
    Context context;
    glslcc_options options;
    glslcc_result result;
} Compilation;

static void *allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void release(void *user, void *block)
{
    (void)user;
    free(block);
}

static IncludedFile open_include(void *user, const char *requested, const char *includer, bool angled)
{
    const glslcc_options *options = user;
    glslcc_included_file file = options->include(options->include_user, requested, includer, angled);
    return (IncludedFile){file.path, file.text, file.length, file.failure};
}

static Options internal_options(glslcc_options *options)
{
    return (Options){
        .stage = options->stage ? stage_named(options->stage) : STAGE_UNKNOWN,
        .client = options->opengl ? CLIENT_OPENGL : CLIENT_VULKAN,
        .spirv_version = options->spirv_version ? options->spirv_version : 10,
        .preamble = options->preamble,
        .includer = {options->include ? open_include : NULL, options},
        .optimization = (Optimization)options->optimization,
        .keep_variables = options->keep_variables,
        .strip_names = options->strip_names,
        .auto_map_locations = options->auto_map_locations,
        .auto_bind_uniforms = options->auto_bind_uniforms,
        .suppress_warnings = options->suppress_warnings,
        .warnings_are_errors = options->warnings_are_errors,
    };
}

static void run_pipeline(Compilation *compilation, const char *path, const char *source, size_t length)
{
    Context *context = &compilation->context;
    glslcc_result *result = &compilation->result;
    Preprocessor preprocessor;
    start_preprocessor(&preprocessor, context, path, source, length);
    if (compilation->options.preprocess_only) {
        Text text = preprocess_to_text(&preprocessor);
        result->preprocessed = text.items;
        result->preprocessed_length = text.count;
        return;
    }
    AstShader shader = parse_shader(&preprocessor);
    Program *program = analyze_shader(context, &shader);
    if (context->error_count)
        return;
    Words binary = write_module(generate_module(context, program));
    result->words = binary.items;
    result->word_count = binary.count;
}

static void finish(Compilation *compilation, const char *path)
{
    Context *context = &compilation->context;
    Text log = {0};
    finish_diagnostics(context);
    FOR_EACH(diagnostic, &context->diagnostics)
        render_diagnostic(context, &log, diagnostic, path, compilation->options.colour);
    if (context->error_count)
        compilation->result = (glslcc_result){0};
    compilation->result.succeeded = !context->error_count;
    compilation->result.log = log.items ? log.items : "";
}

glslcc_result glslcc_compile(const char *path, const char *source, size_t length, const glslcc_options *options)
{
    static const char out_of_memory[] = "error: out of memory\n";
    Compilation *volatile compilation = calloc(1, sizeof(Compilation));
    if (!compilation)
        return (glslcc_result){.log = out_of_memory};
    jmp_buf escape;
    compilation->options = *options;
    compilation->arena = (Arena){.allocator = {allocate, release, NULL}, .escape = &escape};
    compilation->context = (Context){.arena = &compilation->arena, .options = internal_options(&compilation->options)};
    switch (setjmp(escape)) {
    case 0:
        run_pipeline(compilation, path, source, length);
        finish(compilation, path);
        break;
    case ESCAPE_FATAL_ERROR:
        finish(compilation, path);
        break;
    case ESCAPE_MEMORY_LIMIT:
        compilation->result =
            (glslcc_result){.log = "error: the shader needs more than the limit of 1536 MiB of memory\n"};
        break;
    default:
        compilation->result = (glslcc_result){.log = out_of_memory};
    }
    compilation->result.internal = compilation;
    return compilation->result;
}

void glslcc_release(glslcc_result *result)
{
    Compilation *compilation = result->internal;
    if (compilation)
        arena_release(&compilation->arena);
    free(compilation);
    *result = (glslcc_result){0};
}
