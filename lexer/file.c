/* The stack of open files: the shader, the preamble, and whatever #include brings in. */
#include "base/availability.h"
#include "base/limit.h"
#include "lexer/directive.h"

static bool starts_with(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool looks_like_utf16(const char *text, size_t length)
{
    return starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff") ||
           (length >= 4 &&
            ((text[0] && !text[1] && text[2] && !text[3]) || (!text[0] && text[1] && !text[2] && text[3])));
}

void open_file(Preprocessor *preprocessor, const char *path, const char *text, size_t length, Location included_at)
{
    Context *context = preprocessor->context;
    Range directive = {included_at, included_at};
    if (length > LIMIT_SOURCE_BYTES ||
        context->sources.file_space - context->sources.origin + length > LIMIT_SOURCE_BYTES)
        report_fatal(context, directive, "the source exceeds the limit of %d MiB", LIMIT_SOURCE_BYTES >> 20);
    if (looks_like_utf16(text, length))
        report_fatal(context, directive, "'%s' is saved as UTF-16: save it as UTF-8", path);
    size_t byte_order_mark = starts_with(text, length, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;

    OpenFile *file = NEW(context->arena, OpenFile);
    Source *source = file->source = add_source(context->arena, &context->sources, path, text + byte_order_mark,
                                               (uint32_t)(length - byte_order_mark));
    source->included_at = included_at;
    add_mark(context->arena, &context->sources, source,
             (Mark){.location = source->base,
                    .presumed_path = path,
                    .silenced = included_at ? mark_at(&context->sources, included_at)->silenced : 0,
                    .behaviours = preprocessor->behaviours});
    file->at_line_start = true;
    file->outer_conditionals = preprocessor->conditionals.count;
    file->resume = source->base;
    open_scanner(&file->scanner, context, source->text, source->length, source->base);
    PUSH(context->arena, &preprocessor->files, file);
}

void start_preprocessor(Preprocessor *preprocessor, Context *context, const SourceText *source)
{
    *preprocessor = (Preprocessor){.context = context, .stage_is_fixed = source->stage && !source->stage_is_default};
    preprocessor->behaviours = NEW_ARRAY(context->arena, uint8_t, EXTENSION_COUNT);
    context->stage = source->stage;
    context->version = 0;
    context->profile = PROFILE_CORE;
    open_file(preprocessor, source->path, source->text, source->length, 0);
    current_file(preprocessor)->boundaries = source->boundaries;
    current_file(preprocessor)->boundary_count = source->boundary_count;
}

Mark next_mark(const Preprocessor *preprocessor)
{
    const OpenFile *file = current_file(preprocessor);
    Mark mark = LAST(&file->source->marks);
    mark.location = file->resume;
    mark.behaviours = preprocessor->behaviours;
    return mark;
}

/* Returns false at the end of the shader itself, which stays open. */
static bool close_file(Preprocessor *preprocessor)
{
    Context *context = preprocessor->context;
    while (preprocessor->conditionals.count > current_file(preprocessor)->outer_conditionals)
        report_error(context, preprocessor->conditionals.items[--preprocessor->conditionals.count].range,
                     "this conditional has no '#endif'");
    if (preprocessor->files.count == 1)
        return false;
    if (!current_file(preprocessor)->source->included_at) { /* the preamble */
        demand_version(preprocessor);
        preprocessor->code_started = false; /* so that #extension may still follow in GLSL ES */
    }
    preprocessor->files.count--;
    add_mark(context->arena, &context->sources, current_file(preprocessor)->source, next_mark(preprocessor));
    return true;
}

/* GLSL 4.60, 3.2: each string has its own number, and counts its lines from 1. */
static void pass_boundaries(Preprocessor *preprocessor, OpenFile *file, Location location)
{
    Context *context = preprocessor->context;
    Source *source = file->source;
    while (file->boundaries_passed < file->boundary_count &&
           source->base + file->boundaries[file->boundaries_passed].offset <= location) {
        const StringBoundary *boundary = &file->boundaries[file->boundaries_passed++];
        Mark mark = LAST(&source->marks);
        if (mark.location < source->base + boundary->offset)
            mark.location = source->base + boundary->offset;
        mark.line_shift = -(int32_t)boundary->lines_before;
        mark.presumed_path = boundary->path;
        mark.string_number = file->boundaries_passed;
        add_mark(context->arena, &context->sources, source, mark);
    }
}

void open_preamble(Preprocessor *preprocessor)
{
    const char *preamble = preprocessor->context->options.preamble;
    if (preamble)
        open_file(preprocessor, PREAMBLE_PATH, preamble, strlen(preamble), 0);
}

bool start_without_version(Preprocessor *preprocessor, Range first_token)
{
    preprocessor->first_token = first_token;
    assume_version(preprocessor);
    if (!preprocessor->context->options.preamble) {
        demand_version(preprocessor);
        return false;
    }
    OpenFile *file = current_file(preprocessor);
    Source *source = file->source;
    open_scanner(&file->scanner, preprocessor->context, source->text, source->length, source->base);
    file->at_line_start = true;
    file->resume = source->base;
    file->boundaries_passed = 0;
    source->marks.count = 1;
    open_preamble(preprocessor);
    return true;
}

/* The first token of code fixes the version and the stage. Returns false if that token will be read again. */
static bool start_code(Preprocessor *preprocessor, const Token *token)
{
    if (!preprocessor->context->version && start_without_version(preprocessor, token_range(token)))
        return false;
    settle_stage(preprocessor);
    preprocessor->code_started = true;
    return true;
}

void read_file_token(Preprocessor *preprocessor, Token *token)
{
    for (bool after_directive = false;; after_directive = true) {
        OpenFile *file = current_file(preprocessor);
        bool at_line_start = scan_across_lines(&file->scanner, token) || file->at_line_start;
        file->at_line_start = false;
        if (file->boundary_count)
            pass_boundaries(preprocessor, file, token->location);
        if (token->kind == TOKEN_HASH && at_line_start) {
            handle_directive(preprocessor, token);
        } else if ((token->kind != TOKEN_END || !close_file(preprocessor)) &&
                   (preprocessor->code_started || start_code(preprocessor, token))) {
            if (after_directive)
                token->after_space = true;
            return;
        }
    }
}

static MapKey path_key(Context *context, const char *path)
{
    return (MapKey){intern(context, path)->id, 0};
}

void include_only_once(Preprocessor *preprocessor)
{
    Context *context = preprocessor->context;
    Source *source = current_file(preprocessor)->source;
    map_store(context->arena, &preprocessor->included_once, path_key(context, source->path), source);
}

static bool is_header_name(const Token *token)
{
    if (token->kind != TOKEN_STRING || token->name->length < 3)
        return false;
    return token->name->text[token->name->length - 1] == (token->name->text[0] == '<' ? '>' : '"');
}

/* This is fatal, because going on without the file would bury the error under its consequences. For an editor it is
 * not: the analysis goes on, and the server hides the errors after this one. */
static void report_missing_include(Context *context, Range range, const char *requested, const char *failure)
{
    const char *message =
        failure ? arena_format(context->arena, "cannot read the included file '%s': %s", requested, failure)
                : arena_format(context->arena, "cannot find the included file '%s': %s", requested,
                               advise(context, ADVICE_include));
    if (!context->index)
        report_fatal(context, range, "%s", message);
    report_error(context, range, "%s", message);
    report_cause(context, CAUSE_MISSING_INCLUDE, requested);
}

/* `header` is the name with its quotes or brackets. */
static void include_file(Preprocessor *preprocessor, const Name *header, Range range)
{
    Context *context = preprocessor->context;
    if (preprocessor->files.count > LIMIT_INCLUDE_DEPTH)
        report_fatal(context, range, "includes nest deeper than the limit of %d: does a file include itself?",
                     LIMIT_INCLUDE_DEPTH);

    if (++preprocessor->inclusions > LIMIT_INCLUSIONS)
        report_fatal(context, range, "the shader includes files more often than the limit of %d times",
                     LIMIT_INCLUSIONS);

    const char *requested = arena_string(context->arena, header->text + 1, header->length - 2);
    Includer includer = context->options.includer;
    IncludedFile found = {0};
    if (includer.open)
        found =
            includer.open(includer.user, requested, current_file(preprocessor)->source->path, header->text[0] == '<');
    if (!found.text) {
        report_missing_include(context, range, requested, found.failure);
        return;
    }
    add_mention(context, (Mention){MENTION_FILE, range, header, found.path});
    if (!map_find(&preprocessor->included_once, path_key(context, found.path)))
        open_file(preprocessor, found.path, found.text, found.length, range.begin);
}

/* Some bundlers take a name without quotes. That is an error, but an editor's analysis reads the file all the same. */
static void include_bare_name(Preprocessor *preprocessor, Location location)
{
    Context *context = preprocessor->context;
    const Source *source = current_file(preprocessor)->source;
    const char *text = source->text + (location - source->base);
    uint32_t length = 0;
    while (location + length < source->base + source->length && !strchr("; \t\r\n", text[length]))
        length++;
    if (!memchr(text, '.', length) || *text == '"' || *text == '<')
        return;
    report_cause(context, CAUSE_FOREIGN_INCLUDE, "include");
    include_file(preprocessor, intern(context, arena_format(context->arena, "\"%.*s\"", (int)length, text)),
                 (Range){location, location + length});
}

void handle_include(Preprocessor *preprocessor, Range directive)
{
    Context *context = preprocessor->context;
    Token header;
    scan_header_name(&current_file(preprocessor)->scanner, &header);
    if (!is_header_name(&header)) {
        if (header.kind == TOKEN_OTHER)
            report_stray_token(context, &header);
        else
            report_error(context, directive, "'#include' needs a file name, as \"name\" or <name>");
        finish_line(preprocessor, &header);
        if (context->index)
            include_bare_name(preprocessor, header.location);
        return;
    }
    expect_end_of_line(preprocessor, read_line(preprocessor), "include");
    include_file(preprocessor, header.name, token_range(&header));
}
