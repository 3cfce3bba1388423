/* The public functions. Each names a step, which run_step calls inside the library's one setjmp. */
#include "driver/library.h"

#include "base/index.h"
#include "base/limit.h"
#include "driver/allocator.h"
#include "sema/link/link.h"
#include "spvgen/spvgen.h"

/* The arguments of a public function, as far as it has them. */
typedef struct {
    const glslcc_source *sources;
    const glslcc_result *units;
    size_t count;
    const char *stage;
    const char *const *fixed_macros;
} Request;

typedef void StepFunction(Compilation *compilation, const Request *request);

/* The steps */

static void start_analysis(Compilation *compilation, const Request *request)
{
    Context *context = &compilation->context;
    if (request->count && request->sources->path)
        compilation->path = intern(context, request->sources->path)->text;
    import_analysis_options(context, &compilation->options);
    import_link_options(context, &compilation->options);
    import_code_options(context, &compilation->options);
    if (!request->count || request->count > LIMIT_SOURCES)
        report_fatal(context, NO_RANGE, "there must be from 1 to %d sources", LIMIT_SOURCES);
}

/* Some errors of a single source, such as a missing location, are found only by linking. So the unit is linked alone,
 * and merge.c later builds on that. */
static void analyze_unit(Compilation *compilation, const Request *request)
{
    Context *context = &compilation->context;
    compilation->options.preprocess_only = false;
    compilation->keeps_unit = true;
    start_analysis(compilation, request);
    KeptUnit *kept = &compilation->kept;
    kept->source_count = (uint32_t)request->count;
    Stage stage = first_stage(request->sources, request->count);
    reserve_locations(context, stage || !compilation->options.stage ? stage : stage_named(compilation->options.stage));
    compilation->pipeline = analyze_input(compilation, request->sources, kept->source_count);
    kept->has_tree = link_pipeline(&compilation->pipeline);
    compilation->contents = HOLDS_UNIT;
}

static void link_units(Compilation *compilation, const Request *request)
{
    Context *context = &compilation->context;
    if (!request->count)
        report_fatal(context, NO_RANGE, "there must be a unit to link");
    for (size_t i = 0; i < request->count; i++) {
        Compilation *part = request->units[i].internal;
        if (!request->units[i].succeeded || part->contents != HOLDS_UNIT)
            report_fatal(context, NO_RANGE, "unit %u is not a successful result of glslcc_analyze", (unsigned)i);
        arena_take_spares(context->arena, &part->arena);
        PUSH(context->arena, &compilation->parts, part);
        part->references++;
        compilation->path = part->path;
    }
    link_parts(compilation);
    compilation->contents = HOLDS_PIPELINE;
}

/* A name that '#line' gave stays. */
static void rename_source(Source *source, const char *path)
{
    FOR_EACH(mark, &source->marks)
        if (mark->presumed_path == source->path)
            mark->presumed_path = path;
    source->path = path;
}

static glslcc_module make_module(Compilation *compilation, Unit *unit)
{
    Context *context = enter_unit(unit)->context;
    const glslcc_options *options = &compilation->options;
    Source *first = source_at(&context->sources, unit->program.files.items[0]->base);
    compilation->path = first->path;
    if (context->options.syntax_only || context->options.without_spirv)
        report_fatal(context, NO_RANGE, "the source was analysed only to be checked, so it has no module");
    if (unit->language.options)
        import_code_options(context, options);
    if (options->debug_path)
        rename_source(first, arena_string(context->arena, options->debug_path, strlen(options->debug_path)));
    Module *module = generate_module(context, &unit->program);
    rename_source(first, compilation->path);
    const glslcc_reflection *reflection = options->reflect ? reflect_module(module) : NULL;
    if (options->strip_names)
        strip_names(module);
    Words binary = write_module(module);
    return (glslcc_module){stage_suffix(unit->language.stage), first->input, binary.items, binary.count, reflection};
}

static void generate(Compilation *compilation, const Request *request)
{
    Context *context = &compilation->context;
    glslcc_result *result = &compilation->result;
    Stage stage = request->stage ? import_stage(context, request->stage) : STAGE_UNKNOWN;
    glslcc_module *modules = NEW_ARRAY(context->arena, glslcc_module, compilation->pipeline.units.count);
    FOR_EACH(unit, &compilation->pipeline.units)
        if (!stage || (*unit)->language.stage == stage)
            modules[result->module_count++] = make_module(compilation, *unit);
    if (!result->module_count)
        report_fatal(context, NO_RANGE, "the pipeline has no %s shader", stage_description(stage));
    result->modules = modules;
    result->words = modules->words;
    result->word_count = modules->word_count;
    result->reflection = modules->reflection;
}

static void query(Compilation *compilation, const Request *request)
{
    (void)request;
    query_pipeline(&compilation->pipeline, compilation->options.query, &compilation->result);
}

static void compile(Compilation *compilation, const Request *request)
{
    Context *context = &compilation->context;
    start_analysis(compilation, request);
    if (compilation->options.preprocess_only) {
        Text text = preprocess_input(compilation, request->sources, (uint32_t)request->count);
        compilation->result.preprocessed = text.items;
        compilation->result.preprocessed_length = text.count;
        return;
    }
    compilation->pipeline = analyze_input(compilation, request->sources, (uint32_t)request->count);
    link_pipeline(&compilation->pipeline);
    if (!context->error_count && compilation->options.query)
        query(compilation, request);
    if (!context->error_count && !context->options.syntax_only && !context->options.without_spirv)
        generate(compilation, request);
}

static void make_index(Compilation *compilation, const Request *request)
{
    Index *index = compilation->context.index = NEW(&compilation->arena, Index);
    index->fixed_macros = request->fixed_macros;
    start_analysis(compilation, request);
    compilation->pipeline = analyze_input(compilation, request->sources, 1);
    link_pipeline(&compilation->pipeline);
    index->unit = compilation->pipeline.units.items[0];
    index->version_end = compilation->preprocessor.version_range.end;
}

/* Running a step */

/* A failure that has to be reported without allocating. */
typedef struct {
    glslcc_diagnostic diagnostic;
    const char *log, *glslang_log;
} FixedFailure;

#define FIXED_FAILURE(name, text)                                                                                      \
    static const FixedFailure name = {{GLSLCC_ERROR, text}, "error: " text "\n", "ERROR: " text "\n"}

FIXED_FAILURE(out_of_memory, "out of memory");
FIXED_FAILURE(past_memory_limit, "the shader needs more than the limit of 1536 MiB of memory");
FIXED_FAILURE(no_pipeline, "the pipeline is not a successful result of glslcc_link_units");

static glslcc_result fixed_result(const FixedFailure *failure, const glslcc_options *options)
{
    return (glslcc_result){.diagnostics = &failure->diagnostic,
                           .diagnostic_count = 1,
                           .log = options && options->log_style ? failure->glslang_log : failure->log};
}

static void finish_result(Compilation *compilation)
{
    Context *context = &compilation->context;
    glslcc_result *result = &compilation->result;
    if (context->error_count)
        *result = (glslcc_result){0};
    result->stage = result->modules ? result->modules->stage : context->stage ? stage_suffix(context->stage) : NULL;
    result->dependencies = (glslcc_strings){compilation->dependencies.items, compilation->dependencies.count};
    export_diagnostics(compilation);
}

/* Returns NULL unless memory ran out. */
static const FixedFailure *try_step(Compilation *compilation, StepFunction *step, const Request *request)
{
    jmp_buf escape;
    compilation->arena.escape = compilation->syntax_arena.escape = &escape;
    switch (setjmp(escape)) {
    case 0:
        step(compilation, request);
        break;
    case ESCAPE_FATAL_ERROR:
        break;
    case ESCAPE_MEMORY_LIMIT:
        return &past_memory_limit;
    default:
        return &out_of_memory;
    }
    finish_result(compilation);
    return NULL;
}

static glslcc_result run_step(Compilation *compilation, StepFunction *step, Request request,
                              const glslcc_options *options)
{
    if (!compilation)
        return fixed_result(&out_of_memory, options);
    compilation->options = options ? *options : (glslcc_options){0};
    compilation->result = (glslcc_result){0};
    enter_default_float_state(&compilation->host_state);
    const FixedFailure *failure = try_step(compilation, step, &request);
    restore_float_state(&compilation->host_state);
    compilation->arena.escape = compilation->syntax_arena.escape = NULL;
    compilation->is_exhausted = failure;
    release_answers(compilation, 0);
    glslcc_result result = failure ? fixed_result(failure, options) : compilation->result;
    result.internal = compilation;
    compilation->references++;
    return result;
}

/* Returns NULL if memory has run out. */
static Compilation *new_compilation(const glslcc_options *options)
{
    Allocator allocator = system_allocator;
    if (options && options->allocator.allocate)
        allocator = (Allocator){options->allocator.allocate, options->allocator.release, options->allocator.user};
    Compilation *compilation = allocator.allocate(allocator.user, sizeof(Compilation));
    if (compilation)
        *compilation =
            (Compilation){.arena = {.allocator = allocator, .counted_with = &compilation->syntax_arena},
                          .syntax_arena = {.allocator = allocator, .counted_with = &compilation->arena},
                          .context = {.arena = &compilation->arena, .syntax_arena = &compilation->syntax_arena},
                          .path = "<source>"};
    return compilation;
}

static void release_compilation(Compilation *compilation)
{
    if (--compilation->references)
        return;
    FOR_EACH(part, &compilation->parts)
        release_compilation(*part);
    Allocator allocator = compilation->arena.allocator;
    arena_release(&compilation->arena);
    arena_release(&compilation->syntax_arena);
    allocator.release(allocator.user, compilation);
}

/* The step works in the pipeline's memory, and starts without the messages of earlier ones. */
static glslcc_result use_pipeline(const glslcc_result *pipeline, StepFunction *step, const char *stage,
                                  const glslcc_options *options)
{
    Compilation *compilation = pipeline->internal;
    if (!pipeline->succeeded || compilation->contents != HOLDS_PIPELINE)
        return fixed_result(&no_pipeline, options);
    if (compilation->is_exhausted)
        return fixed_result(&out_of_memory, options);
    compilation->context.diagnostics.count = compilation->context.error_count = 0;
    return run_step(compilation, step, (Request){.stage = stage}, options);
}

/* The public functions */

glslcc_result glslcc_compile(const char *path, const char *source, size_t length, const glslcc_options *options)
{
    return glslcc_link(&(glslcc_source){path, source, length, NULL}, 1, options);
}

glslcc_result glslcc_link(const glslcc_source *sources, size_t count, const glslcc_options *options)
{
    return run_step(new_compilation(options), compile, (Request){sources, .count = count}, options);
}

glslcc_result glslcc_analyze(const glslcc_source *sources, size_t count, const glslcc_options *options)
{
    return run_step(new_compilation(options), analyze_unit, (Request){sources, .count = count}, options);
}

glslcc_result glslcc_link_units(const glslcc_result *units, size_t count, const glslcc_options *options)
{
    return run_step(new_compilation(options), link_units, (Request){.units = units, .count = count}, options);
}

glslcc_result glslcc_generate(const glslcc_result *pipeline, const char *stage, const glslcc_options *options)
{
    return use_pipeline(pipeline, generate, stage, options);
}

glslcc_result glslcc_query_pipeline(const glslcc_result *pipeline, const glslcc_options *options)
{
    return use_pipeline(pipeline, query, NULL, options);
}

glslcc_result index_source(const glslcc_source *source, const glslcc_options *options, const char *const *fixed_macros,
                           Context **context)
{
    Compilation *compilation = new_compilation(options);
    glslcc_result result =
        run_step(compilation, make_index, (Request){source, .count = 1, .fixed_macros = fixed_macros}, options);
    *context = compilation && !compilation->is_exhausted ? &compilation->context : NULL;
    return result;
}

void glslcc_release(glslcc_result *result)
{
    if (result->internal)
        release_compilation(result->internal);
    *result = (glslcc_result){0};
}

const char *glslcc_version(void)
{
    return GLSLCC_VERSION;
}

unsigned glslcc_usual_spirv_version(unsigned vulkan_version)
{
    return usual_spirv_version(vulkan_version);
}
