/* What a job has to say, in one of three styles. In JSON, the messages of a run make one array. */
#include <inttypes.h>

#include "driver/command/run.h"
#include "driver/json/json.h"

static Text format_glslang_log(Job *job)
{
    const glslcc_result *result = &job->result;
    Text text = {0};
    unsigned error_count = 0;
    for (uint32_t i = 0; i < job->input_count && !job->command->quiet && job->command->product != PRODUCT_PREPROCESSED;
         i++)
        text_format(&job->arena, &text, "%s\n", input_name(&job->inputs[i]));
    text_format(&job->arena, &text, "%s", result->log ? result->log : "");
    for (size_t i = 0; i < result->diagnostic_count; i++)
        error_count += result->diagnostics[i].severity == GLSLCC_ERROR;
    if (error_count)
        text_format(&job->arena, &text, "ERROR: %u compilation errors.  No code generated.\n", error_count);
    return text;
}

/* As elements of an array, without the bracket or comma before the first. NULL if there are none. */
static const char *format_json(Arena *arena, const glslcc_diagnostic *diagnostics, size_t count)
{
    Json json = {.arena = arena, .depth = 1};
    write_diagnostics(&json, diagnostics, count);
    return json.text.items;
}

void format_messages(Job *job)
{
    const glslcc_result *result = &job->result;
    if (job->command->message_style == MESSAGES_JSON)
        job->log = format_json(&job->arena, result->diagnostics, result->diagnostic_count);
    else if (job->command->message_style == MESSAGES_GLSLANG)
        job->log = job->command->silent ? NULL : format_glslang_log(job).items;
    else if (result->log)
        job->log = arena_string(&job->arena, result->log, strlen(result->log));
}

static bool prints_json(const Run *run)
{
    return run->command.message_style == MESSAGES_JSON && !run->complaint;
}

static void say_json(Run *run, const char *elements)
{
    if (!elements)
        return;
    say(run->has_printed_json ? "," : "[");
    say(elements);
    run->has_printed_json = true;
}

void print_messages(Job *job)
{
    const Command *command = job->command;
    if (job->inputs == command->inputs.items && command->warning && !command->options.suppress_warnings)
        say(arena_format(&job->arena, "%s: warning: %s\n", command->program, command->warning));
    if (prints_json(job->run)) {
        glslcc_diagnostic failure = {GLSLCC_ERROR, job->failure, job->tool_report, input_name(job->inputs)};
        say_json(job->run, job->log);
        say_json(job->run, format_json(&job->arena, &failure, job->failure != NULL));
        return;
    }
    say_to(command->message_style == MESSAGES_GLSLANG && command->logs_to_output ? STANDARD_OUTPUT : STANDARD_ERROR,
           job->log);
    say(job->tool_report);
    if (job->failure)
        say(arena_format(&job->arena, "%s: error: %s\n", command->program, job->failure));
}

void print_out_of_memory(Run *run)
{
    if (prints_json(run))
        say_json(run, OUT_OF_MEMORY_IN_JSON);
    else
        say("error: out of memory\n");
}

static void name_failed_line(Run *run)
{
    static const char message[] = "this line of the batch failed";
    const char *path = stream_name(run->command.batch->batch_path);
    uint32_t line = (uint32_t)run->line;
    if (prints_json(run))
        say_json(run, format_json(&run->arena,
                                  &(glslcc_diagnostic){GLSLCC_ERROR, message, NULL, path, line, 1, line, 1}, 1));
    else
        say(arena_format(&run->arena, "%s:%" PRIu64 ": error: %s\n", path, run->line, message));
}

void end_messages(Run *run)
{
    if (run->line && run->status != STATUS_SUCCESS)
        name_failed_line(run);
    if (prints_json(run))
        say(run->has_printed_json ? "\n]\n" : "[]\n");
}
