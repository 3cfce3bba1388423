/* Prints what a job has to say, in one of three styles. */
#include <unistd.h>

#include "driver/command/job.h"
#include "driver/command/json.h"

static const struct {
    const char *word, *glslang_word;
} severities[] = {
    [GLSLCC_ERROR] = {"error", "ERROR"},
    [GLSLCC_WARNING] = {"warning", "WARNING"},
    [GLSLCC_NOTE] = {"note", "NOTE"},
};

/* There is nowhere to report a failure to report. */
static void emit_to(int stream, const char *text)
{
    if (text)
        (void)write_all(stream, text, strlen(text));
}

static void emit(const char *text)
{
    emit_to(STDERR_FILENO, text);
}

static void emit_failure(Job *job)
{
    emit(job->tool_report);
    if (job->failure)
        emit(arena_format(&job->arena, "%s: error: %s\n", job->command->program, job->failure));
}

/* glslang's style */

static void append_glslang_diagnostic(Job *job, Text *text, const glslcc_diagnostic *diagnostic)
{
    Arena *arena = &job->arena;
    uint32_t start = text->count;
    text_format(arena, text, "%s: ", severities[diagnostic->severity].glslang_word);
    if (diagnostic->line && job->command->print_columns)
        text_format(arena, text, "%s:%u:%u: ", diagnostic->path, diagnostic->line, diagnostic->column);
    else if (diagnostic->line)
        text_format(arena, text, "%s:%u: ", diagnostic->path, diagnostic->line);
    text_format(arena, text, "%s", diagnostic->message);
    if (diagnostic->label)
        text_format(arena, text, " (%s)", diagnostic->label);
    /* Source text must not be able to drive the terminal. */
    for (uint32_t i = start; i < text->count; i++)
        if ((unsigned char)text->items[i] < ' ')
            text->items[i] = '?';
    text_append(arena, text, "\n", 1);
}

static void emit_glslang_diagnostics(Job *job)
{
    if (job->command->silent)
        return;
    const glslcc_result *result = &job->result;
    Text text = {0};
    unsigned error_count = 0;
    for (uint32_t i = 0; i < job->input_count && !job->command->quiet && job->command->product != PRODUCT_PREPROCESSED;
         i++)
        text_format(&job->arena, &text, "%s\n", input_name(&job->inputs[i]));
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        append_glslang_diagnostic(job, &text, &result->diagnostics[i]);
        error_count += result->diagnostics[i].severity == GLSLCC_ERROR;
    }
    if (error_count)
        text_format(&job->arena, &text, "ERROR: %u compilation errors.  No code generated.\n", error_count);
    emit_to(job->command->message_stream, text.items);
}

/* JSON */

static void write_fields(Json *json, const glslcc_diagnostic *diagnostic)
{
    json_string(json, "severity", severities[diagnostic->severity].word);
    json_string(json, "message", diagnostic->message);
    if (diagnostic->label)
        json_string(json, "label", diagnostic->label);
    if (diagnostic->path)
        json_string(json, "file", diagnostic->path);
    if (diagnostic->line) {
        json_literal(json, "line", "%u", diagnostic->line);
        json_literal(json, "column", "%u", diagnostic->column);
        json_literal(json, "end_line", "%u", diagnostic->end_line);
        json_literal(json, "end_column", "%u", diagnostic->end_column);
    }
}

/* Writes a diagnostic with the notes that follow it, and returns the next one. */
static const glslcc_diagnostic *write_diagnostic(Json *json, const glslcc_diagnostic *next,
                                                 const glslcc_diagnostic *end)
{
    json_open(json, NULL, '{');
    write_fields(json, next++);
    json_open(json, "notes", '[');
    for (; next < end && next->severity == GLSLCC_NOTE; next++) {
        json_open(json, NULL, '{');
        write_fields(json, next);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
    return next;
}

static void emit_json(Job *job, Messages *messages)
{
    Json json = {.arena = &job->arena, .depth = 1, .follows_value = messages->any_printed};
    const glslcc_diagnostic *next = job->result.diagnostics;
    while (next && next < job->result.diagnostics + job->result.diagnostic_count)
        next = write_diagnostic(&json, next, job->result.diagnostics + job->result.diagnostic_count);
    if (job->failure) {
        const glslcc_diagnostic failure[] = {{GLSLCC_ERROR, job->failure, job->tool_report, input_name(job->inputs)}};
        write_diagnostic(&json, failure, failure + 1);
    }
    if (json.text.count && !messages->any_printed)
        emit("[");
    messages->any_printed = json.follows_value;
    emit(json.text.items);
}

void print_messages(Job *job)
{
    Messages *messages = job->messages;
    if (messages->style == MESSAGES_JSON) {
        emit_json(job, messages);
        return;
    }
    if (messages->style == MESSAGES_GLSLANG)
        emit_glslang_diagnostics(job);
    else
        emit(job->result.log);
    emit_failure(job);
}

void end_messages(const Messages *messages)
{
    if (messages->style == MESSAGES_JSON)
        emit(messages->any_printed ? "\n]\n" : "[]\n");
}
