#include "base/diagnostic.h"

#include <stdlib.h>

#include "base/context.h"

/* Only the innermost few of a chain of macros or includes get a note, since every error would repeat the whole chain.
 */
enum { MOST_MACRO_NOTES = 4, MOST_INCLUDE_NOTES = 8 };

#define FORMAT_ARGUMENTS(message, context, format)                                                                     \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    const char *message = arena_format_list((context)->arena, format, arguments);                                      \
    va_end(arguments)

static void report(Context *context, Severity severity, Range range, const char *message)
{
    context->last_report_dropped = false;
    context->error_count += severity == SEVERITY_ERROR;
    PUSH(
        context->arena, &context->diagnostics,
        (Diagnostic){.severity = severity, .range = range, .message = message, .sequence = context->diagnostics.count});
}

bool report_error(Context *context, Range range, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, context, format);
    report(context, SEVERITY_ERROR, range, message);
    return true;
}

bool report_link_error(Context *context, Range range, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, context, format);
    report(context, SEVERITY_ERROR, range, message);
    LAST(&context->diagnostics).is_of_linking = true;
    return true;
}

bool report_forgivable(Context *context, Range range, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, context, format);
    return (context->options.relaxed_errors ? report_warning : report_error)(context, range, "%s", message);
}

bool report_pedantic(Context *context, Range range, const char *format, ...)
{
    context->last_report_dropped = !context->options.pedantic;
    if (context->last_report_dropped)
        return false;
    FORMAT_ARGUMENTS(message, context, format);
    report(context, SEVERITY_ERROR, range, message);
    return true;
}

void repeat_error(Context *context)
{
    context->error_count++;
    context->last_report_dropped = true;
}

bool report_warning(Context *context, Range range, const char *format, ...)
{
    context->last_report_dropped = context->options.suppress_warnings;
    if (context->last_report_dropped)
        return false;
    FORMAT_ARGUMENTS(message, context, format);
    report(context, context->options.warnings_are_errors ? SEVERITY_ERROR : SEVERITY_WARNING, range, message);
    return context->options.warnings_are_errors;
}

bool is_silenced(const Context *context, Warning warning, Range range)
{
    return range.begin && mark_at(&context->sources, range.begin)->silenced >> warning & 1;
}

bool report_advice(Context *context, Warning warning, Range range, const char *format, ...)
{
    const Options *options = &context->options;
    context->last_report_dropped = !wants_warning(context, warning) || is_silenced(context, warning, range);
    if (context->last_report_dropped)
        return false;
    FORMAT_ARGUMENTS(message, context, format);
    uint32_t fatal = options->warnings_are_errors ? ~options->warnings.spared : options->warnings.fatal;
    report(context, fatal >> warning & 1 ? SEVERITY_ERROR : SEVERITY_WARNING, range, message);
    LAST(&context->diagnostics).name = warning_name(warning);
    return true;
}

void report_fatal(Context *context, Range range, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, context, format);
    report(context, SEVERITY_ERROR, range, message);
    longjmp(*context->arena->escape, ESCAPE_FATAL_ERROR);
}

static Diagnostic **insert_note(Context *context, Diagnostic **link, Range range, const char *message)
{
    Diagnostic *note = NEW(context->arena, Diagnostic);
    *note = (Diagnostic){.severity = SEVERITY_NOTE, .range = range, .message = message, .note = *link};
    *link = note;
    return &note->note;
}

void report_note(Context *context, Range range, const char *format, ...)
{
    if (context->last_report_dropped)
        return;
    FORMAT_ARGUMENTS(message, context, format);
    Diagnostic **link = &LAST(&context->diagnostics).note;
    while (*link)
        link = &(*link)->note;
    insert_note(context, link, range, message);
}

void report_label(Context *context, const char *format, ...)
{
    if (context->last_report_dropped)
        return;
    FORMAT_ARGUMENTS(label, context, format);
    LAST(&context->diagnostics).label = label;
}

void report_cause(Context *context, ErrorCause cause, const char *subject)
{
    LAST(&context->diagnostics).cause = cause;
    LAST(&context->diagnostics).subject = subject;
}

void report_suggestion(Context *context, const char *spelling)
{
    if (!spelling || context->last_report_dropped)
        return;
    report_label(context, "did you mean '%s'?", spelling);
    LAST(&context->diagnostics).replacement = spelling;
}

static void add_origin_notes(Context *context, Diagnostic *diagnostic)
{
    const SourceTable *sources = &context->sources;
    Diagnostic **link = &diagnostic->note;
    Location location = diagnostic->range.begin;
    const Expansion *expansion;
    for (int i = 0; i < MOST_MACRO_NOTES && (expansion = expansion_at(sources, location)); i++) {
        Location spelling = expansion->spelling + (location - expansion->base);
        link = insert_note(context, link, (Range){spelling, spelling + 1},
                           arena_format(context->arena, "in the expansion of macro '%s'", expansion->macro->text));
        location = expansion->use.begin;
    }
    const Source *source = source_at(sources, location);
    for (int i = 0; i < MOST_INCLUDE_NOTES && source->included_at;
         i++, source = source_at(sources, source->included_at))
        link = insert_note(context, link, (Range){source->included_at, source->included_at + 1},
                           arena_format(context->arena, "'%s' is included here", source->path));
}

static bool spans_inputs(const SourceTable *sources, const Diagnostic *diagnostic)
{
    for (const Diagnostic *note = diagnostic->note; note; note = note->note)
        if (note->range.begin &&
            source_at(sources, note->range.begin)->input != source_at(sources, diagnostic->range.begin)->input)
            return true;
    return false;
}

static int compare_diagnostics(const void *first, const void *second)
{
    const Diagnostic *a = first, *b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return a->sequence < b->sequence ? -1 : 1;
}

/* The earlier inclusion of the same file, if the error has a note on its own text there. */
static const Source *earlier_inclusion(const SourceTable *sources, const Diagnostic *diagnostic)
{
    if (diagnostic->severity != SEVERITY_ERROR || !diagnostic->range.begin)
        return NULL;
    const Source *source = source_at(sources, diagnostic->range.begin);
    for (const Diagnostic *note = diagnostic->note; note && source->included_at; note = note->note) {
        const Source *other = note->range.begin ? source_at(sources, note->range.begin) : source;
        if (other != source && other->input == source->input && strcmp(other->path, source->path) == 0 &&
            file_location(sources, note->range.begin) - other->base ==
                file_location(sources, diagnostic->range.begin) - source->base)
            return other;
    }
    return NULL;
}

/* All that a header declares clashes with itself if it is included twice. One error is kept for each such inclusion. */
static void explain_repeated_includes(Context *context)
{
    const Source *explained = NULL;
    uint32_t kept = 0;
    FOR_EACH(diagnostic, &context->diagnostics) {
        const Source *earlier = diagnostic->order ? NULL : earlier_inclusion(&context->sources, diagnostic);
        if (earlier && source_at(&context->sources, diagnostic->range.begin) == explained)
            continue;
        if (earlier) {
            explained = source_at(&context->sources, diagnostic->range.begin);
            diagnostic->label = "this file is included twice: begin it with '#pragma once', or an include guard";
            diagnostic->note = NULL;
            if (earlier->included_at)
                insert_note(context, &diagnostic->note, (Range){earlier->included_at, earlier->included_at + 1},
                            "it was first included here");
        }
        context->diagnostics.items[kept++] = *diagnostic;
    }
    context->diagnostics.count = kept;
}

void finish_diagnostics(Context *context)
{
    if (!context->diagnostics.count)
        return;
    explain_repeated_includes(context);
    FOR_EACH(diagnostic, &context->diagnostics) {
        bool has_origin_notes = diagnostic->order; /* an earlier step of the library has finished it */
        diagnostic->order = UINT64_MAX;
        if (diagnostic->range.begin) {
            diagnostic->order = reading_order(&context->sources, diagnostic->range.begin);
            diagnostic->is_of_linking |= spans_inputs(&context->sources, diagnostic);
            if (!has_origin_notes)
                add_origin_notes(context, diagnostic);
        }
    }
    qsort(context->diagnostics.items, context->diagnostics.count, sizeof(Diagnostic), compare_diagnostics);
}
