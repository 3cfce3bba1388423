/* The library's entry point: the whole pipeline, inside the one setjmp. */
#include "driver/library.h"

#include "base/index.h"
#include "base/limit.h"
#include "driver/allocator.h"
#include "driver/float_state.h"
#include "sema/link/link.h"
#include "sema/sema.h"
#include "spvgen/spvgen.h"

typedef struct {
    Arena arena, syntax_arena;
    Context context;
    glslcc_options options;
    const char *path; /* of the source at hand, for the messages that have no place */
    VECTOR(const char *) dependencies;
    Map is_dependency;
    VECTOR(glslcc_included_file) answers; /* of the include callback, to be given back */
    Preprocessor preprocessor;
    FloatState host_state;
    glslcc_result result;
    bool is_indexed;
} Compilation;

/* A failure that has to be reported without allocating. */
#define FIXED_FAILURE(name, text)                                                                                      \
    static const glslcc_diagnostic name##_diagnostic = {.severity = GLSLCC_ERROR, .message = text};                    \
    static const glslcc_result name = {                                                                                \
        .diagnostics = &name##_diagnostic, .diagnostic_count = 1, .log = "error: " text "\n"}

FIXED_FAILURE(out_of_memory, "out of memory");
FIXED_FAILURE(past_memory_limit, "the shader needs more than the limit of 1536 MiB of memory");

/* The callback is the host's code, so it runs in the host's floating-point environment. */
static glslcc_included_file ask_host(Compilation *compilation, const char *requested, const char *includer, bool angled)
{
    const glslcc_options *options = &compilation->options;
    /* The room comes first, so that running out of memory cannot lose an answer. */
    PUSH(&compilation->arena, &compilation->answers, (glslcc_included_file){0});
    restore_float_state(&compilation->host_state);
    LAST(&compilation->answers) = options->include_at_depth
                                      ? options->include_at_depth(options->include_user, requested, includer, angled,
                                                                  compilation->preprocessor.files.count)
                                      : options->include(options->include_user, requested, includer, angled);
    enter_default_float_state(&compilation->host_state);
    return LAST(&compilation->answers);
}

/* Paths are interned, because the result outlives the caller's strings. */
static IncludedFile open_include(void *user, const char *requested, const char *includer, bool angled)
{
    Compilation *compilation = user;
    glslcc_included_file file = {0};
    if (compilation->options.include || compilation->options.include_at_depth)
        file = ask_host(compilation, requested, includer, angled);
    Name *path = intern(&compilation->context, file.path ? file.path : requested);
    MapKey key = {path->id, 0};
    if (!map_find(&compilation->is_dependency, key)) {
        map_store(&compilation->arena, &compilation->is_dependency, key, path);
        PUSH(&compilation->arena, &compilation->dependencies, path->text);
    }
    return (IncludedFile){path->text, file.text, file.length, file.failure};
}

static const char *import_path(Context *context, const glslcc_source *source)
{
    return intern(context, source->path ? source->path : "<source>")->text;
}

static uint32_t count_strings(const glslcc_source *source, const glslcc_source *end)
{
    uint32_t count = 1;
    while (source + count < end && source[count].continues)
        count++;
    return count;
}

/* A token, a comment or a conditional may run from one string into the next, so they become one text. */
static void join_strings(Context *context, SourceText *joined, const glslcc_source *strings, uint32_t count)
{
    Seam *seams = NEW_ARRAY(context->arena, Seam, count);
    Text text = {0};
    uint32_t lines = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *next = strings[i].length ? strings[i].text : "";
        size_t length = strings[i].length, mark = strlen(BYTE_ORDER_MARK);
        if (length > LIMIT_SOURCE_BYTES - text.count)
            report_fatal(context, NO_RANGE, "the source exceeds the limit of %d MiB", LIMIT_SOURCE_BYTES >> 20);
        if (length >= mark && memcmp(next, BYTE_ORDER_MARK, mark) == 0)
            next += mark, length -= mark;
        seams[i] = (Seam){import_path(context, &strings[i]), text.count, lines};
        text_append(context->arena, &text, next, length);
        for (size_t j = 0; j < length; j++)
            lines += next[j] == '\n' || (next[j] == '\r' && (j + 1 == length || next[j + 1] != '\n'));
    }
    joined->text = text.count ? text.items : "";
    joined->length = text.count;
    joined->seams = seams + 1;
    joined->seam_count = count - 1;
}

/* A source that says nothing of its stage, such as a library of functions, belongs to the one before it. */
static void start_source(Compilation *compilation, const glslcc_source *source, uint32_t string_count, Stage previous)
{
    Context *context = &compilation->context;
    const char *stage = source->stage ? source->stage : compilation->options.stage;
    const char *path = compilation->path = import_path(context, source);
    Stage implied = stage_of_path(path) ? stage_of_path(path) : previous;
    SourceText text = {path, source->length ? source->text : "", source->length,
                       stage ? import_stage(context, stage) : implied, !stage};
    if (compilation->options.stage_is_default && !source->stage) {
        text.stage = stage ? text.stage : STAGE_UNKNOWN;
        text.stage_is_default = true;
    }
    if (string_count > 1)
        join_strings(context, &text, source, string_count);
    context->options.preamble = source->preamble ? source->preamble : compilation->options.preamble;
    start_preprocessor(&compilation->preprocessor, context, &text);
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

static Pipeline analyze(Compilation *compilation, const glslcc_source *sources, uint32_t count)
{
    Context *context = &compilation->context;
    ParsedSource *all = NEW_ARRAY(context->arena, ParsedSource, count), *parsed = all;
    for (uint32_t i = 0, strings; i < count; i += strings, parsed++) {
        if (i)
            forget_macros(&compilation->preprocessor);
        strings = count_strings(&sources[i], sources + count);
        context->sources.input = i;
        parsed->first_file = context->sources.files.count;
        start_source(compilation, &sources[i], strings, i ? context->stage : first_stage(sources, count));
        parsed->syntax = parse_shader(&compilation->preprocessor);
        parsed->language = (Language){context->stage, context->version, context->profile};
        parsed->end_file = context->sources.files.count;
    }
    context->source_name_count = context->names.count;
    return analyze_sources(context, all, (uint32_t)(parsed - all));
}

static void preprocess(Compilation *compilation, const glslcc_source *strings, uint32_t count)
{
    if (count_strings(strings, strings + count) < count)
        report_fatal(&compilation->context, NO_RANGE, "preprocessing takes one source at a time");
    start_source(compilation, strings, count, STAGE_UNKNOWN);
    Text text = preprocess_to_text(&compilation->preprocessor);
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
    Pipeline pipeline = analyze(compilation, sources, count);
    if (!context->index)
        arena_recycle(context->arena, context->syntax_arena);
    link_pipeline(&pipeline);
    if (context->index) {
        context->index->unit = pipeline.units.items[0];
        context->index->version_end = compilation->preprocessor.version_range.end;
    }
    if (context->error_count || context->index)
        return;
    if (compilation->options.query)
        query_pipeline(&pipeline, compilation->options.query, result);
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
    context->syntax_arena = &compilation->syntax_arena;
    compilation->path = intern(context, count && sources->path ? sources->path : "<source>")->text;
    context->index = compilation->is_indexed ? NEW(context->arena, Index) : NULL;
    import_options(context, &compilation->options);
    context->options.includer = (Includer){open_include, compilation};
    if (!count || count > LIMIT_SOURCES)
        report_fatal(context, NO_RANGE, "there must be from 1 to %d sources", LIMIT_SOURCES);
    if (compilation->options.preprocess_only)
        preprocess(compilation, sources, (uint32_t)count);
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
    export_diagnostics(context, result, compilation->path, &compilation->options);
}

static void compile(Compilation *compilation, const glslcc_source *sources, size_t count)
{
    jmp_buf escape;
    compilation->arena.escape = compilation->syntax_arena.escape = &escape;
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
    compilation->arena.escape = compilation->syntax_arena.escape = NULL;
}

static glslcc_result start_compilation(const glslcc_source *sources, size_t count, const glslcc_options *options,
                                       bool is_indexed)
{
    Allocator allocator = system_allocator;
    if (options && options->allocator.allocate)
        allocator = (Allocator){options->allocator.allocate, options->allocator.release, options->allocator.user};
    Compilation *compilation = allocator.allocate(allocator.user, sizeof(Compilation));
    if (!compilation)
        return out_of_memory;
    *compilation = (Compilation){.arena = {.allocator = allocator, .fellow = &compilation->syntax_arena},
                                 .syntax_arena = {.allocator = allocator, .fellow = &compilation->arena},
                                 .is_indexed = is_indexed};
    if (options)
        compilation->options = *options;
    enter_default_float_state(&compilation->host_state);
    compile(compilation, sources, count);
    restore_float_state(&compilation->host_state);
    if (compilation->options.release_include)
        FOR_EACH(answer, &compilation->answers)
            compilation->options.release_include(compilation->options.include_user, answer);
    compilation->result.internal = compilation;
    return compilation->result;
}

glslcc_result index_source(const glslcc_source *source, const glslcc_options *options, Context **context)
{
    glslcc_result result = start_compilation(source, 1, options, true);
    Compilation *compilation = result.internal;
    bool has_memory =
        result.diagnostics != out_of_memory.diagnostics && result.diagnostics != past_memory_limit.diagnostics;
    *context = has_memory ? &compilation->context : NULL;
    return result;
}

glslcc_result glslcc_link(const glslcc_source *sources, size_t count, const glslcc_options *options)
{
    return start_compilation(sources, count, options, false);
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
        arena_release(&compilation->syntax_arena);
        allocator.release(allocator.user, compilation);
    }
    *result = (glslcc_result){0};
}

const char *glslcc_version(void)
{
    return GLSLCC_VERSION;
}
