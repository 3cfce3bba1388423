/* Feeds the caller's sources and included files to the parser. For glslcc_analyze it also copies them, because the
 * unit outlives the caller's texts and may have to be analysed again. */
#include "base/limit.h"
#include "driver/library.h"

/* Includes */

void release_answers(Compilation *compilation, size_t depth)
{
    const glslcc_options *options = &compilation->options;
    for (; compilation->answers.count && LAST(&compilation->answers).depth >= depth; compilation->answers.count--)
        if (options->release_include)
            options->release_include(options->include_user, &LAST(&compilation->answers).file);
}

/* The callback is the host's code, so it runs in the host's floating-point environment. */
static glslcc_included_file ask_host(Compilation *compilation, const char *requested, const char *includer, bool angled)
{
    const glslcc_options *options = &compilation->options;
    size_t depth = compilation->preprocessor.files.count;
    /* Make room for the answer before asking, so that running out of memory cannot lose it. */
    PUSH(&compilation->arena, &compilation->answers, (IncludeAnswer){0});
    compilation->answers.count--;
    restore_float_state(&compilation->host_state);
    /* The files that have ended go back first, so that the host can keep a stack of the open ones. */
    release_answers(compilation, depth);
    glslcc_included_file file =
        options->include_at_depth ? options->include_at_depth(options->include_user, requested, includer, angled, depth)
                                  : options->include(options->include_user, requested, includer, angled);
    compilation->answers.items[compilation->answers.count++] = (IncludeAnswer){file, depth};
    enter_default_float_state(&compilation->host_state);
    return file;
}

/* Returns a copy of the path, since the result outlives the caller's strings. */
const char *add_dependency(Compilation *compilation, const char *path)
{
    Name *name = intern(&compilation->context, path);
    MapKey key = {name->id, 0};
    if (!map_find(&compilation->is_dependency, key)) {
        map_store(&compilation->arena, &compilation->is_dependency, key, name);
        PUSH(&compilation->arena, &compilation->dependencies, name->text);
    }
    return name->text;
}

static IncludedFile open_include(void *user, const char *requested, const char *includer, bool angled)
{
    Compilation *compilation = user;
    glslcc_included_file answer = {0};
    if (compilation->options.include || compilation->options.include_at_depth)
        answer = ask_host(compilation, requested, includer, angled);
    IncludedFile file = {add_dependency(compilation, answer.path ? answer.path : requested), answer.text, answer.length,
                         answer.failure};
    if (!file.text || file.length > LIMIT_SOURCE_BYTES)
        return file;
    if (compilation->keeps_unit || compilation->options.release_include)
        file.text = arena_string(&compilation->arena, file.text, file.length);
    if (compilation->keeps_unit)
        PUSH(&compilation->arena, &compilation->kept.inclusions,
             (Inclusion){intern(&compilation->context, requested)->text, file});
    return file;
}

typedef struct {
    const KeptUnit *kept;
    uint32_t next;
} Replay;

/* The same text asks for the same files in the same order, unless the relaxed rules have since changed a macro. */
static IncludedFile replay_include(void *user, const char *requested, const char *includer, bool angled)
{
    (void)includer, (void)angled;
    Replay *replay = user;
    if (replay->next == replay->kept->inclusions.count ||
        strcmp(replay->kept->inclusions.items[replay->next].requested, requested) != 0)
        return (IncludedFile){requested, .failure = "the unit did not include it when it was first analysed"};
    return replay->kept->inclusions.items[replay->next++].file;
}

/* Sources */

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
    StringBoundary *boundaries = NEW_ARRAY(context->arena, StringBoundary, count);
    Text text = {0};
    uint32_t lines = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *next = strings[i].length ? strings[i].text : "";
        size_t length = strings[i].length, mark = strlen(BYTE_ORDER_MARK);
        if (length > LIMIT_SOURCE_BYTES - text.count)
            report_fatal(context, NO_RANGE, "the source exceeds the limit of %d MiB", LIMIT_SOURCE_BYTES >> 20);
        if (length >= mark && memcmp(next, BYTE_ORDER_MARK, mark) == 0)
            next += mark, length -= mark;
        boundaries[i] = (StringBoundary){import_path(context, &strings[i]), text.count, lines};
        text_append(context->arena, &text, next, length);
        for (size_t j = 0; j < length; j++)
            lines += next[j] == '\n' || (next[j] == '\r' && (j + 1 == length || next[j + 1] != '\n'));
    }
    joined->text = text.count ? text.items : "";
    joined->length = text.count;
    joined->boundaries = boundaries + 1;
    joined->boundary_count = count - 1;
}

/* A source that says nothing of its stage, such as a library of functions, belongs to the one before it. */
static Reading prepare_source(Compilation *compilation, const glslcc_source *source, uint32_t string_count,
                              Stage previous)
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
    return (Reading){text, source->preamble ? source->preamble : compilation->options.preamble};
}

static void keep_source(Compilation *compilation, Reading *reading)
{
    Arena *arena = &compilation->arena;
    if (!reading->text.boundaries && reading->text.length <= LIMIT_SOURCE_BYTES) /* joined strings are a copy already */
        reading->text.text = arena_string(arena, reading->text.text, reading->text.length);
    if (reading->preamble)
        reading->preamble = arena_string(arena, reading->preamble, strlen(reading->preamble));
    PUSH(arena, &compilation->kept.readings, *reading);
}

static void start_reading(Compilation *compilation, const Reading *reading, Includer includer)
{
    Context *context = &compilation->context;
    compilation->path = reading->text.path;
    context->options.preamble = reading->preamble;
    context->options.includer = includer;
    context->sources.input = reading->index;
    /* The address of a copy says nothing of its text. */
    glslcc_scan_cache *cache = compilation->options.scan_cache;
    bool copies_texts = compilation->keeps_unit || compilation->parts.count || compilation->options.release_include ||
                        reading->text.boundaries;
    context->options.scan_cache =
        cache && !copies_texts ? (ScanCache){cache->entries, COUNT_OF(cache->entries)} : (ScanCache){0};
    forget_macros(&compilation->preprocessor);
    start_preprocessor(&compilation->preprocessor, context, &reading->text);
}

static ParsedSource parse_source(Compilation *compilation, const Reading *reading, Includer includer)
{
    Context *context = &compilation->context;
    ParsedSource parsed = {.first_file = context->sources.files.count};
    start_reading(compilation, reading, includer);
    parsed.syntax = parse_shader(&compilation->preprocessor);
    parsed.language = (Language){context->stage, context->version, context->profile};
    parsed.end_file = context->sources.files.count;
    return parsed;
}

static Pipeline analyze_parsed(Context *context, const ParsedSource *sources, uint32_t count)
{
    context->source_name_count = context->names.count;
    Pipeline pipeline = analyze_sources(context, sources, count);
    if (!context->index)
        arena_recycle(context->arena, context->syntax_arena);
    return pipeline;
}

Stage first_stage(const glslcc_source *sources, size_t count)
{
    Stage stage = STAGE_UNKNOWN;
    for (size_t i = 0; i < count && !stage; i++)
        stage = sources[i].stage  ? stage_named(sources[i].stage)
                : sources[i].path ? stage_of_path(sources[i].path)
                                  : STAGE_UNKNOWN;
    return stage;
}

Pipeline analyze_input(Compilation *compilation, const glslcc_source *sources, uint32_t count)
{
    Context *context = &compilation->context;
    VECTOR(ParsedSource) parsed = {0};
    for (uint32_t i = 0, strings; i < count; i += strings) {
        strings = count_strings(&sources[i], sources + count);
        Reading reading =
            prepare_source(compilation, &sources[i], strings, i ? context->stage : first_stage(sources, count));
        reading.index = i;
        if (compilation->keeps_unit)
            keep_source(compilation, &reading);
        ParsedSource source = parse_source(compilation, &reading, (Includer){open_include, compilation});
        PUSH(context->arena, &parsed, source);
    }
    return analyze_parsed(context, parsed.items, parsed.count);
}

Pipeline analyze_parts_again(Compilation *compilation, const Options *options)
{
    Context *context = &compilation->context;
    VECTOR(ParsedSource) parsed = {0};
    for (uint32_t i = 0, earlier_sources = 0; i < compilation->parts.count; i++) {
        Replay replay = {&compilation->parts.items[i]->kept};
        context->options = options[i];
        FOR_EACH(kept, &replay.kept->readings) {
            Reading reading = {kept->text, kept->preamble, earlier_sources + kept->index};
            ParsedSource source = parse_source(compilation, &reading, (Includer){replay_include, &replay});
            source.language.options = &options[i];
            PUSH(context->arena, &parsed, source);
        }
        earlier_sources += replay.kept->source_count;
    }
    return analyze_parsed(context, parsed.items, parsed.count);
}

Text preprocess_input(Compilation *compilation, const glslcc_source *strings, uint32_t count)
{
    if (count_strings(strings, strings + count) < count)
        report_fatal(&compilation->context, NO_RANGE, "preprocessing takes one source at a time");
    Reading reading = prepare_source(compilation, strings, count, STAGE_UNKNOWN);
    start_reading(compilation, &reading, (Includer){open_include, compilation});
    return preprocess_to_text(&compilation->preprocessor);
}
