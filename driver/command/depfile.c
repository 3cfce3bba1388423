/* A Make rule that says what an output depends on, escaped so that Make and Ninja read each path as one file's name. */
#include <stdlib.h>

#include "driver/command/job.h"

static bool append_path(Job *job, Text *rule, const char *path, const char *special)
{
    if (strpbrk(path, "\r\n\t;") || has_suffix(path, "\\"))
        return fail_job(job, STATUS_USAGE_OR_IO, "a Make rule cannot name the file '%s'", path);
    /* On Windows, neither takes the colon after a drive for the end of a target. */
    text_append(&job->arena, rule, path, drive_length(path));
    for (const char *next = path + drive_length(path); *next; next++) {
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

/* No spelling of '%' in a target suits both: Make takes a bare one for a pattern, and Ninja keeps a backslash. Make
 * sets MAKELEVEL for the commands that it runs. */
static bool append_target(Job *job, Text *rule, const char *path)
{
    if (!append_path(job, rule, path, getenv("MAKELEVEL") ? " #:=%*?[" : " #:=*?["))
        return false;
    text_append(&job->arena, rule, ":", 1);
    return true;
}

static bool append_prerequisite(Job *job, Text *rule, const char *path)
{
    text_append(&job->arena, rule, " ", 1);
    return append_path(job, rule, path, " #:=|*?[");
}

static bool append_rule(Job *job, Text *rule, const char *target, const Strings *headers)
{
    if (!append_target(job, rule, target))
        return false;
    for (const Input *input = job->inputs; input < job->inputs + job->input_count; input++)
        if (!is_standard_stream(input->path) && !append_prerequisite(job, rule, input->path))
            return false;
    FOR_EACH(header, headers)
        if (!append_prerequisite(job, rule, *header))
            return false;
    text_append(&job->arena, rule, "\n", 1);
    return true;
}

bool format_dependencies(Job *job, const Strings *targets, Bytes *bytes)
{
    Strings headers = {0};
    for (uint32_t i = job->input_count; i < job->sources.count; i++)
        PUSH(&job->arena, &headers, job->sources.items[i]->file.path);
    sort_paths(headers.items, headers.count);

    Text rule = {0};
    FOR_EACH(target, targets)
        if (!append_rule(job, &rule, *target, &headers))
            return false;
    if (job->command->phony_targets)
        FOR_EACH(header, &headers) {
            append_target(job, &rule, *header);
            text_append(&job->arena, &rule, "\n", 1);
        }
    *bytes = bytes_of(rule);
    return true;
}
