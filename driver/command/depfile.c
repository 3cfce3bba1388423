/* A Make rule that says what an output depends on, escaped so that Make and Ninja read each path as one file's name. */
#include "driver/command/job.h"

static bool append_path(Job *job, Text *rule, const char *path, bool is_target)
{
    if (strpbrk(path, "\r\n\t;") || has_suffix(path, "\\"))
        return fail_job(job, STATUS_USAGE_OR_IO, "a Make rule cannot name the file '%s'", path);
    const char *special = is_target ? " #:=%*?[" : " #:=|*?[";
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

static bool append_rule(Job *job, Text *rule, const char *target, const char *const *paths, size_t count)
{
    if (!append_path(job, rule, target, true))
        return false;
    text_append(&job->arena, rule, ":", 1);
    for (size_t i = 0; i < count; i++) {
        text_append(&job->arena, rule, " ", 1);
        if (!append_path(job, rule, paths[i], false))
            return false;
    }
    text_append(&job->arena, rule, "\n", 1);
    return true;
}

bool format_dependencies(Job *job, Bytes *bytes)
{
    Strings paths = {0};
    FOR_EACH(source, &job->sources)
        PUSH(&job->arena, &paths, (*source)->file.path);
    sort_paths(paths.items + 1, paths.count - 1);

    Text rule = {0};
    uint32_t first = is_standard_stream(job->input->path);
    if (!append_rule(job, &rule, job->input->target, paths.items + first, paths.count - first))
        return false;
    for (uint32_t i = 1; i < paths.count && job->command->phony_targets; i++)
        append_rule(job, &rule, paths.items[i], NULL, 0);
    *bytes = bytes_of(rule);
    return true;
}
