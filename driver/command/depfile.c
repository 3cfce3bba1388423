/* A Make rule that says what an output depends on, escaped so that Make and Ninja read each path as one file's name. */
#include "driver/command/job.h"

static bool append_path(Job *job, Text *rule, const char *path, const char *special)
{
    if (strpbrk(path, "\r\n\t;") || has_suffix(path, "\\"))
        return fail_job(job, STATUS_USAGE_OR_IO, "a Make rule cannot name the file '%s'", path);
    for (const char *next = path; *next; next++) {
        /* Backslashes are doubled only before a character that gets one. */
        char after_backslashes = next[strspn(next, "\\")];
        if (strchr(special, after_backslashes))
            text_append(&job->arena, rule, "\\", 1);
        else if (*next == '$')
            text_append(&job->arena, rule, "$", 1);
        text_append(&job->arena, rule, next, 1);
    }
    return true;
}

static bool append_target(Job *job, Text *rule, const char *path)
{
    if (!append_path(job, rule, path, " #:=%*?["))
        return false;
    text_append(&job->arena, rule, ":", 1);
    return true;
}

static bool append_prerequisite(Job *job, Text *rule, const char *path)
{
    text_append(&job->arena, rule, " ", 1);
    return append_path(job, rule, path, " #:=|*?[");
}

bool format_dependencies(Job *job, Bytes *bytes)
{
    Strings headers = {0};
    for (uint32_t i = 1; i < job->sources.count; i++)
        PUSH(&job->arena, &headers, job->sources.items[i]->file.path);
    sort_paths(headers.items, headers.count);

    Text rule = {0};
    const Input *input = job->input;
    if (!append_target(job, &rule, input->target) ||
        (!is_standard_stream(input->path) && !append_prerequisite(job, &rule, input->path)))
        return false;
    FOR_EACH(header, &headers)
        if (!append_prerequisite(job, &rule, *header))
            return false;
    text_append(&job->arena, &rule, "\n", 1);
    if (job->command->phony_targets)
        FOR_EACH(header, &headers) {
            append_target(job, &rule, *header);
            text_append(&job->arena, &rule, "\n", 1);
        }
    *bytes = bytes_of(rule);
    return true;
}
