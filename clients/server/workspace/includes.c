/* Who includes whom, judged by the names in the #include directives and without the flags of a build. */
#include <ctype.h>
#include <stdlib.h>

#include "clients/server/workspace/workspace.h"

/* How far above an includer a search goes, outside the editor's folders. */
enum { MOST_OUTER_FOLDERS = 3 };

/* What follows any '/', './', '../' or scheme such as 'res://' at the start. */
static const char *trailing_path(const char *requested)
{
    const char *scheme = strstr(requested, "://");
    requested = scheme ? scheme + 1 : requested;
    for (size_t dots; dots = strspn(requested, "."), requested[dots] == '/' || requested[dots] == '\\';)
        requested += dots + 1;
    return requested;
}

const char *first_folder_of(Arena *arena, const char *requested)
{
    const char *trail = trailing_path(requested), *slash = strchr(trail, '/');
    return slash ? arena_string(arena, trail, (size_t)(slash + 1 - trail)) : NULL;
}

static int fold(char character)
{
    return character == '\\' ? '/' : tolower((unsigned char)character);
}

static bool ends_in_path(const char *path, const char *trail)
{
    size_t length = strlen(path), trail_length = strlen(trail);
    if (length <= trail_length || fold(path[length - trail_length - 1]) != '/')
        return false;
    for (path += length - trail_length; *trail && fold(*path) == fold(*trail); trail++)
        path++;
    return !*trail;
}

static uint32_t count_slashes(const char *text)
{
    uint32_t count = 0;
    for (; *text; text++)
        count += *text == '/';
    return count;
}

/* From one file to another: first by the folders to go up, and then by those to go down. */
static uint64_t distance(const char *from, const char *to)
{
    size_t shared = 0;
    while (from[shared] && from[shared] == to[shared])
        shared++;
    return (uint64_t)count_slashes(from + shared) << 32 | count_slashes(to + shared);
}

static bool is_file(Server *server, const char *path)
{
    FileStatus status;
    return (!examine_path(path, &status) && status.is_regular) || document_with_key(server, path);
}

static const char *find_beside(Server *server, const char *includer, const char *requested)
{
    Arena *arena = &server->arena;
    const char *path = tidy_path(arena, path_beside(arena, includer, requested + (*requested == '/')));
    return is_file(server, path) ? path : NULL;
}

/* This asks the disk, so it also finds what a walk does not see: links, hidden folders and files too new. */
static const char *find_above(Server *server, const char *includer, const char *requested)
{
    const char *root = root_of(server, includer), *folder = includer;
    for (int i = 0; (folder = folder_above(&server->arena, folder)); i++) {
        if (root ? !has_prefix(folder, root) : i > MOST_OUTER_FOLDERS)
            break;
        const char *path = find_beside(server, folder, requested);
        if (path && strcmp(path, includer) != 0)
            return path;
    }
    return NULL;
}

static const char *find_nearest(Server *server, const char *requested, const char *includer)
{
    const char *best = find_above(server, includer, requested), *trail = trailing_path(requested);
    if (best)
        return best;
    for (const WorkspaceFile *file = first_file_named(server, requested); file; file = file->namesake) {
        if (!file->exists || !ends_in_path(file->path, trail) || strcmp(file->path, includer) == 0)
            continue;
        uint64_t own = distance(includer, file->path), other = best ? distance(includer, best) : UINT64_MAX;
        if (own < other || (best && own == other && strcmp(file->path, best) < 0))
            best = file->path;
    }
    return best;
}

const char *guess_include(Server *server, const char *requested, const char *includer)
{
    Arena *arena = &server->arena;
    const char *key = arena_join(arena, includer, "\n", requested), **answer = recall(server, MEMO_INCLUDE, key);
    if (!answer) {
        answer = remember(server, MEMO_INCLUDE, key, NEW(arena, const char *));
        *answer = find_nearest(server, requested, tidy_path(arena, includer));
    }
    return *answer;
}

WorkspaceFiles list_included(Server *server, WorkspaceFile *file)
{
    WorkspaceFiles files = {0};
    Map seen = {0};
    need_workspace(server);
    add_once(&server->arena, &files, &seen, file);
    for (uint32_t i = 0; i < files.count; i++)
        FOR_EACH_INCLUDE(requested, files.items[i]) {
            const char *path = guess_include(server, requested, files.items[i]->path);
            if (path)
                add_once(&server->arena, &files, &seen, file_at(server, path));
        }
    return files;
}

static bool may_name(Server *server, const char *includer, const char *requested, const WorkspaceFile *file)
{
    const char *trail = trailing_path(requested);
    if (!ends_in_path(file->path, trail) && !ends_in_path(file->path, base_name(trail)))
        return false;
    const char *beside = find_beside(server, includer, requested);
    if (!beside || strcmp(beside, includer) == 0)
        return ends_in_path(file->path, trail);
    return strcmp(beside, file->path) == 0 || strcmp(key_of_path(&server->arena, beside), file->key) == 0;
}

typedef struct {
    WorkspaceFile *file;
    bool is_closed;
    uint64_t distance;
} Candidate;

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *a = first, *b = second;
    return a->is_closed != b->is_closed ? a->is_closed - b->is_closed
           : a->distance != b->distance ? (a->distance < b->distance ? -1 : 1)
                                        : strcmp(a->file->path, b->file->path);
}

WorkspaceFiles list_includers(Server *server, const WorkspaceFile *file)
{
    need_workspace(server);
    WorkspaceFiles named = files_including_name(server, file->path), sorted = {0};
    VECTOR(Candidate) candidates = {0};
    FOR_EACH(includer, &named)
        if ((*includer)->exists && *includer != file)
            PUSH(&server->arena, &candidates,
                 (Candidate){*includer, !document_with_key(server, (*includer)->key),
                             distance(file->path, (*includer)->path)});
    if (candidates.count)
        qsort(candidates.items, candidates.count, sizeof(Candidate), compare_candidates);
    FOR_EACH(candidate, &candidates)
        PUSH(&server->arena, &sorted, candidate->file);
    return sorted;
}

bool may_include(Server *server, const WorkspaceFile *includer, const WorkspaceFile *file)
{
    FOR_EACH_INCLUDE(requested, includer)
        if (may_name(server, includer->path, requested, file))
            return true;
    return false;
}
