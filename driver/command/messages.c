/* Prints what a job has to say, in one of three styles. */
#include "driver/command/job.h"
#include "driver/json/json.h"

static void say_failure(Job *job)
{
    say(job->tool_report);
    if (job->failure)
        say(arena_format(&job->arena, "%s: error: %s\n", job->command->program, job->failure));
}

/* glslang's style */

static void say_glslang_diagnostics(Job *job)
{
    if (job->command->silent)
        return;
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
    say_to(job->command->message_stream, text.items);
}

/* JSON */

static void say_json(Job *job, Messages *messages)
{
    Json json = {.arena = &job->arena, .depth = 1, .follows_value = messages->any_printed};
    write_diagnostics(&json, job->result.diagnostics, job->result.diagnostic_count);
    if (job->failure)
        write_diagnostics(
            &json, &(glslcc_diagnostic){GLSLCC_ERROR, job->failure, job->tool_report, input_name(job->inputs)}, 1);

    if (json.text.count && !messages->any_printed)
        say("[");
    messages->any_printed = json.follows_value;
    say(json.text.items);
}

void print_messages(Job *job)
{
    Messages *messages = job->messages;
    if (messages->style == MESSAGES_JSON) {
        say_json(job, messages);
        return;
    }
    if (messages->style == MESSAGES_GLSLANG)
        say_glslang_diagnostics(job);
    else
        say(job->result.log);
    say_failure(job);
}

void end_messages(const Messages *messages)
{
    if (messages->style == MESSAGES_JSON)
        say(messages->any_printed ? "\n]\n" : "[]\n");
}
