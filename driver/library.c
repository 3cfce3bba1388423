/* The library's entry point: the whole pipeline, inside the one setjmp. */
#include "driver/library.h"

#include "base/limit.h"
#include "driver/allocator.h"
#include "sema/link/link.h"
#include "sema/sema.h"
#include "spvgen/spvgen.h"

typedef struct {
    Arena arena;
    Context context;
    glslcc_options options;
    const char *path; /* of the source at hand, for the messages that have no place */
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

/* A source that says nothing of its stage, such as a library of functions, belongs to the one before it. */
static SourceText import_source(Compilation *compilation, const glslcc_source *source, Stage previous)
{
    Context *context = &compilation->context;
    const char *stage = source->stage ? source->stage : compilation->options.stage;
    const char *path = compilation->path = intern(context, source->path ? source->path : "<source>")->text;
    Stage implied = stage_of_path(path) ? stage_of_path(path) : previous;
    return (SourceText){path, source->length ? source->text : "", source->length,
                        stage ? import_stage(context, stage) : implied, !stage};
}

static Stage first_stage(const glslcc_source *sources, size_t count)
{
    Stage stage = STAGE_UNKNOWN;
    for (size_t i = 0; i < count && !stage; i++)
        stage = sources[i].stage  ? stage_named(sources[i].stage)
                : sources[i].path ? stage_of_path(sources[i].path)
                                  : STAGE_UNKNOWN;
    return stage;
}

static ParsedSource *parse_sources(Compilation *compilation, const glslcc_source *sources, uint32_t count)
{
    Context *context = &compilation->context;
    ParsedSource *parsed = NEW_ARRAY(context->arena, ParsedSource, count);
    for (uint32_t i = 0; i < count; i++) {
        SourceText text = import_source(compilation, &sources[i], i ? context->stage : first_stage(sources, count));
        Preprocessor preprocessor;
        context->sources.input = i;
        parsed[i].first_file = context->sources.files.count;
        start_preprocessor(&preprocessor, context, &text);
        parsed[i].syntax = parse_shader(&preprocessor);
        parsed[i].language = (Language){context->stage, context->version, context->profile};
        parsed[i].end_file = context->sources.files.count;
        if (i + 1 < count)
            forget_macros(&preprocessor);
    }
    return parsed;
}

static void preprocess(Compilation *compilation, const glslcc_source *source)
{
    SourceText source_text = import_source(compilation, source, STAGE_UNKNOWN);
    Preprocessor preprocessor;
    start_preprocessor(&preprocessor, &compilation->context, &source_text);
    Text text = preprocess_to_text(&preprocessor);
    compilation->result.preprocessed = text.items;
    compilation->result.preprocessed_length = text.count;
}

static glslcc_module make_module(Compilation *compilation, Unit *unit)
{
    const Source *first = enter_unit(unit)->program.files.items[0];
    compilation->path = first->path;
    Module *module = generate_module(unit->context, &unit->program);
    const glslcc_reflection *reflection = compilation->options.reflect ? reflect_module(module) : NULL;
    if (compilation->options.strip_names)
        module->names.count = 0;
    Words binary = write_module(module);
    return (glslcc_module){stage_suffix(unit->language.stage), first->input, binary.items, binary.count, reflection};
}

static void run_pipeline(Compilation *compilation, const glslcc_source *sources, uint32_t count)
{
    Context *context = &compilation->context;
    glslcc_result *result = &compilation->result;
    Pipeline pipeline = analyze_sources(context, parse_sources(compilation, sources, count), count);
    link_pipeline(&pipeline);
    if (context->error_count)
        return;
    if (compilation->options.query)
        result->query_text = query_pipeline(&pipeline, compilation->options.query);
    if (context->options.syntax_only || context->options.without_spirv)
        return;
    glslcc_module *modules = NEW_ARRAY(context->arena, glslcc_module, pipeline.units.count);
    for (uint32_t i = 0; i < pipeline.units.count; i++)
        modules[i] = make_module(compilation, pipeline.units.items[i]);
    result->modules = modules;
    result->module_count = pipeline.units.count;
    result->words = modules->words;
    result->word_count = modules->word_count;
    result->reflection = modules->reflection;
}

static void run(Compilation *compilation, const glslcc_source *sources, size_t count)
{
    Context *context = &compilation->context;
    context->arena = &compilation->arena;
    compilation->path = intern(context, count && sources->path ? sources->path : "<source>")->text;
    import_options(context, &compilation->options);
    context->options.includer = (Includer){compilation->options.include ? open_include : NULL, compilation};
    if (!count || count > LIMIT_SOURCES)
        report_fatal(context, NO_RANGE, "there must be from 1 to %d sources", LIMIT_SOURCES);
    if (compilation->options.preprocess_only && count > 1)
        report_fatal(context, NO_RANGE, "preprocessing takes one source at a time");
    if (compilation->options.preprocess_only)
        preprocess(compilation, sources);
    else
        run_pipeline(compilation, sources, (uint32_t)count);
}

static void finish(Compilation *compilation)
{
    Context *context = &compilation->context;
    glslcc_result *result = &compilation->result;
    if (context->error_count)
        *result = (glslcc_result){0};
    result->succeeded = !context->error_count;
    result->stage = result->modules ? result->modules->stage : context->stage ? stage_suffix(context->stage) : NULL;
    result->dependencies = (glslcc_strings){compilation->dependencies.items, compilation->dependencies.count};
    export_diagnostics(context, result, compilation->path, compilation->options.colour);
}

static void compile(Compilation *compilation, const glslcc_source *sources, size_t count)
{
    jmp_buf escape;
    compilation->arena.escape = &escape;
    switch (setjmp(escape)) {
    case 0:
        run(compilation, sources, count);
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

glslcc_result glslcc_link(const glslcc_source *sources, size_t count, const glslcc_options *options)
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
    compile(compilation, sources, count);
    compilation->result.internal = compilation;
    return compilation->result;
}

glslcc_result glslcc_compile(const char *path, const char *source, size_t length, const glslcc_options *options)
{
    return glslcc_link(&(glslcc_source){path, source, length, NULL}, 1, options);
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
