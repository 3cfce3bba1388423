/* A Make rule that says what an output depends on, escaped so that Make and Ninja read each path as one file's name. */
#include <stdlib.h>

#include "driver/command/run.h"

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
static bool append_targets(Job *job, Text *rule, const char *const *paths, uint32_t count)
{
    const char *special = getenv("MAKELEVEL") ? " #:=%*?[" : " #:=*?[";
    for (uint32_t i = 0; i < count; i++) {
        if (!append_path(job, rule, paths[i], special))
            return false;
        text_append(&job->arena, rule, i + 1 < count ? " " : ":", 1);
    }
    return true;
}

static bool append_prerequisites(Job *job, Text *rule, const Strings *paths)
{
    FOR_EACH(path, paths) {
        text_append(&job->arena, rule, " ", 1);
        if (!append_path(job, rule, *path, " #:=|*?["))
            return false;
    }
    text_append(&job->arena, rule, "\n", 1);
    return true;
}

/* For -MP. The prerequisites before `first` get none. */
static void append_phony_targets(Job *job, Text *rule, const Strings *prerequisites, uint32_t first)
{
    for (uint32_t i = first; job->command->phony_targets && i < prerequisites->count; i++) {
        append_targets(job, rule, &prerequisites->items[i], 1);
        text_append(&job->arena, rule, "\n", 1);
    }
}

/* The inputs, and then the headers in sorted order. Returns how many are inputs. */
static uint32_t list_prerequisites(Job *job, Strings *paths)
{
    for (const Input *input = job->inputs; input < job->inputs + job->input_count; input++)
        if (!is_standard_stream(input->path))
            PUSH(&job->arena, paths, input->path);
    uint32_t input_count = paths->count;
    for (uint32_t i = job->input_count; i < job->sources.count; i++)
        PUSH(&job->arena, paths, job->sources.items[i]->file.path);
    if (paths->count > input_count)
        sort_paths(paths->items + input_count, paths->count - input_count);
    return input_count;
}

bool format_dependencies(Job *job, const Strings *targets, Bytes *bytes)
{
    Strings prerequisites = {0};
    uint32_t input_count = list_prerequisites(job, &prerequisites);
    Text rule = {0};
    FOR_EACH(target, targets)
        if (!append_targets(job, &rule, target, 1) || !append_prerequisites(job, &rule, &prerequisites))
            return false;
    append_phony_targets(job, &rule, &prerequisites, input_count);
    *bytes = bytes_of(rule);
    return true;
}

/* The depfile of a batch */

static void add_once(Arena *arena, NameTable *seen, Strings *paths, const char *path)
{
    const Name *name = intern_name(arena, seen, path, strlen(path));
    if (name->id == paths->count)
        PUSH(arena, paths, name->text);
}

void add_to_batch_rule(const Command *command, BatchRule *rule, const Job *job)
{
    FOR_EACH(target, &job->batch_targets)
        add_once(command->arena, &rule->targets_seen, &rule->targets,
                 command->batch_target ? command->batch_target : *target);
    for (uint32_t i = 0; job->batch_targets.count && i < job->sources.count; i++)
        add_once(command->arena, &rule->prerequisites_seen, &rule->prerequisites, job->sources.items[i]->file.path);
}

/* A change in any file runs the whole batch again, so one rule names all of its outputs. */
bool format_batch_rule(Job *job, BatchRule *rule, Bytes *bytes)
{
    const Command *command = job->command;
    Text text = {0};
    if (!is_standard_stream(command->batch_path))
        add_once(command->arena, &rule->prerequisites_seen, &rule->prerequisites, command->batch_path);
    if (!rule->targets.count)
        return true;
    if (!append_targets(job, &text, rule->targets.items, rule->targets.count) ||
        !append_prerequisites(job, &text, &rule->prerequisites))
        return false;
    append_phony_targets(job, &text, &rule->prerequisites, 0);
    *bytes = bytes_of(text);
    return true;
}
