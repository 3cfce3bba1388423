/* Finds included files on disk. A file keeps the first path by which it was found, because the preprocessor tells files
 * apart by their paths. */
#include <errno.h>

#include "driver/command/job.h"

static MapKey path_key(Job *job, const char *path)
{
    return (MapKey){intern_name(&job->arena, &job->index.paths, path, strlen(path))->id, 0};
}

static SourceFile *source_named(Job *job, const char *path)
{
    return map_find(&job->index.by_path, path_key(job, path));
}

static void note_source(Job *job, SourceFile *source)
{
    source->other_link = map_find(&job->index.by_identity, identity_key(source->file.identity));
    map_store(&job->arena, &job->index.by_identity, identity_key(source->file.identity), source);
    map_store(&job->arena, &job->index.by_path, path_key(job, source->file.path), source);
}

static bool are_in_one_folder(Arena *arena, const char *first_path, const char *second_path)
{
    FileStatus first, second;
    return !examine_path(path_beside(arena, first_path, "."), &first) &&
           !examine_path(path_beside(arena, second_path, "."), &second) &&
           is_same_file(first.identity, second.identity);
}

/* Some network drives give every file one number, so the text must agree too. */
static bool have_same_text(const File *a, const File *b)
{
    return a->text.count == b->text.count && memcmp(a->text.items, b->text.items, a->text.count) == 0;
}

/* Links to one file from two folders stay two files, since the includes in them lead to different places. */
static SourceFile *source_equal_to(Job *job, const File *file)
{
    SourceFile *source = map_find(&job->index.by_identity, identity_key(file->identity));
    while (source &&
           !(have_same_text(&source->file, file) && are_in_one_folder(&job->arena, source->file.path, file->path)))
        source = source->other_link;
    return source;
}

static SourceFile *remember(Job *job, const File *file, const SourceFile *includer)
{
    SourceFile *source = source_equal_to(job, file);
    if (source) {
        map_store(&job->arena, &job->index.by_path, path_key(job, file->path), source);
        return source;
    }
    source = NEW(&job->arena, SourceFile);
    *source = (SourceFile){*file, includer, NULL};
    PUSH(&job->arena, &job->sources, source);
    note_source(job, source);
    return source;
}

typedef struct {
    Job *job;
    const SourceFile *includer;
    glslcc_included_file found;
} Search;

/* Returns whether the search is over. A file that is there but unreadable ends it: going on could silently take another
 * file of that name. */
static bool try_path(Search *search, const char *path)
{
    Job *job = search->job;
    SourceFile *source = source_named(job, path);
    File file;
    const Command *command = job->command;
    int error = source                 ? 0
                : command->read_source ? command->read_source(command->read_user, &job->arena, path, &file)
                                       : read_for_job(job, path, &file);
    if (error == ENOENT || error == ENOTDIR)
        return false;
    if (error) {
        search->found.failure = arena_format(&job->arena, "%s: %s", path, describe_read_error(&job->arena, error));
        return error != EISDIR;
    }
    if (!source)
        source = remember(job, &file, search->includer);
    search->found = (glslcc_included_file){source->file.path, source->file.text.items, source->file.text.count, NULL};
    return true;
}

/* Both peers put a name that begins with a slash after each folder too, as Minecraft's shader packs expect. */
static bool try_in_folder(Search *search, const char *folder, size_t length, const char *requested)
{
    bool has_separator = !length || is_separator(folder[length - 1]) || length == drive_length(folder);
    const char *name = length ? requested + strspn(requested, path_separators()) : requested;
    return try_path(search,
                    arena_format(&search->job->arena, "%.*s%s%s", (int)length, folder, has_separator ? "" : "/", name));
}

/* glslang also looks beside the files that include the includer. */
static bool try_beside_includers(Search *search, const char *requested)
{
    bool is_glslang = search->job->command->is_glslang;
    for (const SourceFile *includer = search->includer; includer; includer = is_glslang ? includer->includer : NULL) {
        const char *path = includer->file.path;
        if (is_glslang && is_rooted(requested) && base_name(path) == path)
            path = "./";
        if (try_in_folder(search, path, (size_t)(base_name(path) - path), requested))
            return true;
    }
    return false;
}

static bool try_include_folders(Search *search, const char *requested)
{
    FOR_EACH(folder, &search->job->command->include_folders)
        if (try_in_folder(search, *folder, strlen(*folder), requested))
            return true;
    return false;
}

/* As in gcc, the file of -include is looked for in the current folder first. */
static bool try_as_prelude(Search *search, const char *requested)
{
    const Command *command = search->job->command;
    FOR_EACH(prelude, &command->preludes)
        if (strcmp(*prelude, requested) == 0)
            return try_path(search,
                            path_beside(&search->job->arena, command->folder ? command->folder : "", requested));
    return false;
}

glslcc_included_file find_include(void *user, const char *requested, const char *includer, bool angled)
{
    Job *job = user;
    for (uint32_t i = job->index.by_path.count ? 0 : job->input_count; i-- > 0;)
        note_source(job, job->sources.items[i]);
    /* The preamble is not a file, so an #include in it is resolved from the shader's folder. */
    const SourceFile *source = source_named(job, includer);
    Search search = {job, source ? source : job->sources.items[0], {0}};
    if (!source && try_as_prelude(&search, requested))
        return search.found;
    bool is_over = !drive_length(requested) &&
                   ((!angled && try_beside_includers(&search, requested)) || try_include_folders(&search, requested));
    if (!is_over && is_rooted(requested))
        try_in_folder(&search, "", 0, requested);
    return search.found;
}
