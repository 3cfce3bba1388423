/* The library's entry point: the whole pipeline, inside the one setjmp. */
#include "driver/library.h"

#include "driver/allocator.h"
#include "sema/link/link.h"
#include "sema/sema.h"
#include "spvgen/spvgen.h"

typedef struct {
    Arena arena;
    Context context;
    glslcc_options options;
    const char *path;
    VECTOR(const char *) dependencies;
    Map is_dependency;
    glslcc_result result;
} Compilation;

/* A failure that has to be reported without allocating. */
#define FIXED_FAILURE(name, text)                                                                                      \
    static const glslcc_diagnostic name##_diagnostic = {.severity = GLSLCC_ERROR, .message = text};                    \
    static const glslcc_result name = {                                                                                \
        .diagnostics = &name##_diagnostic, .diagnostic_count = 1, .log = "error: " text "\n"}

FIXED_FAILURE(out_of_memory, "out of memory");
FIXED_FAILURE(past_memory_limit, "the shader needs more than the limit of 1536 MiB of memory");

/* Paths are interned, because the result outlives the caller's strings. */
static IncludedFile open_include(void *user, const char *requested, const char *includer, bool angled)
{
    Compilation *compilation = user;
    const glslcc_options *options = &compilation->options;
    glslcc_included_file file = options->include(options->include_user, requested, includer, angled);
    if (!file.text)
        return (IncludedFile){.failure = file.failure};
    Name *path = intern(&compilation->context, file.path ? file.path : requested);
    MapKey key = {path->id, 0};
    if (!map_find(&compilation->is_dependency, key)) {
        map_store(&compilation->arena, &compilation->is_dependency, key, path);
        PUSH(&compilation->arena, &compilation->dependencies, path->text);
    }
    return (IncludedFile){path->text, file.text, file.length, NULL};
}

static void run_pipeline(Compilation *compilation, const char *source, size_t length)
{
    Context *context = &compilation->context;
    const glslcc_options *options = &compilation->options;
    glslcc_result *result = &compilation->result;

    Preprocessor preprocessor;
    start_preprocessor(&preprocessor, context, compilation->path, source, length);
    if (options->preprocess_only) {
        Text text = preprocess_to_text(&preprocessor);
        result->preprocessed = text.items;
        result->preprocessed_length = text.count;
        return;
    }
    AstShader shader = parse_shader(&preprocessor);
    LinkedStage stage = link_stage(analyze_unit(context, &shader));
    link_pipeline(&stage, 1);
    if (context->error_count)
        return;
    Module *module = generate_module(context, stage.program);
    if (options->reflect)
        result->reflection = reflect_module(module);
    if (options->strip_names)
        module->names.count = 0;
    Words binary = write_module(module);
    result->words = binary.items;
    result->word_count = binary.count;
}

static void start(Compilation *compilation, const char *path)
{
    Context *context = &compilation->context;
    context->arena = &compilation->arena;
    compilation->path = intern(context, path)->text;
    import_options(context, &compilation->options, path);
    context->options.includer = (Includer){compilation->options.include ? open_include : NULL, compilation};
}

static void finish(Compilation *compilation)
{
    Context *context = &compilation->context;
    glslcc_result *result = &compilation->result;
    if (context->error_count)
        *result = (glslcc_result){0};
    result->succeeded = !context->error_count;
    result->stage = context->stage ? stage_suffix(context->stage) : NULL;
    result->dependencies = (glslcc_strings){compilation->dependencies.items, compilation->dependencies.count};
    export_diagnostics(context, result, compilation->path, compilation->options.colour);
}

static void compile(Compilation *compilation, const char *path, const char *source, size_t length)
{
    jmp_buf escape;
    compilation->arena.escape = &escape;
    switch (setjmp(escape)) {
    case 0:
        start(compilation, path);
        run_pipeline(compilation, source, length);
        finish(compilation);
        break;
    case ESCAPE_FATAL_ERROR:
        finish(compilation);
        break;
    case ESCAPE_MEMORY_LIMIT:
        compilation->result = past_memory_limit;
        break;
    default:
        compilation->result = out_of_memory;
    }
    compilation->arena.escape = NULL;
}

glslcc_result glslcc_compile(const char *path, const char *source, size_t length, const glslcc_options *options)
{
    Allocator allocator = system_allocator;
    if (options && options->allocator.allocate)
        allocator = (Allocator){options->allocator.allocate, options->allocator.release, options->allocator.user};
    Compilation *compilation = allocator.allocate(allocator.user, sizeof(Compilation));
    if (!compilation)
        return out_of_memory;
    *compilation = (Compilation){.arena.allocator = allocator};
    if (options)
        compilation->options = *options;
    compile(compilation, path ? path : "<source>", length ? source : "", length);
    compilation->result.internal = compilation;
    return compilation->result;
}

void glslcc_release(glslcc_result *result)
{
    Compilation *compilation = result->internal;
    if (compilation) {
        Allocator allocator = compilation->arena.allocator;
        arena_release(&compilation->arena);
        allocator.release(allocator.user, compilation);
    }
    *result = (glslcc_result){0};
}
