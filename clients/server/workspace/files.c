/* The table of the workspace's files, and keeping it fresh. An entry is never removed: it only ceases to exist. */
#include "clients/server/workspace/workspace.h"

/* How many files and folders a walk sees, since someone may have opened their home folder. */
enum { MOST_ENTRIES = 500000, MOST_SURROUNDING_ENTRIES = 20000 };
/* A larger file is an asset that shares a suffix, such as .mesh. */
enum { LARGEST_SHADER = 8 << 20 };
enum { SNIFFED_BYTES = 4096, MOST_MISSES = 100 };

static Workspace *workspace_of(Server *server)
{
    if (!server->workspace) {
        server->workspace = allocate_lasting(server, sizeof(Workspace));
        server->workspace->arena = new_arena();
    }
    server->workspace->arena.escape = server->arena.escape;
    return server->workspace;
}

static Name *intern_text(Workspace *workspace, const char *text)
{
    return intern_name(&workspace->arena, &workspace->names, text, strlen(text));
}

/* Projects from Windows write either separator, and any case. */
static MapKey name_key(Server *server, const char *path)
{
    const char *name = base_name(path), *backslash = strrchr(name, '\\');
    return (MapKey){intern_text(workspace_of(server), lower_case(&server->arena, backslash ? backslash + 1 : name))->id,
                    0};
}

WorkspaceFile *first_file_named(Server *server, const char *path)
{
    return map_find(&workspace_of(server)->by_name, name_key(server, path));
}

WorkspaceFiles files_including_name(Server *server, const char *path)
{
    const WorkspaceFiles *files = map_find(&workspace_of(server)->includers, name_key(server, path));
    return files ? *files : (WorkspaceFiles){0};
}

static WorkspaceFile *enter_file(Server *server, const char *path, const char *key)
{
    Workspace *workspace = workspace_of(server);
    const Name *name = intern_text(workspace, key);
    WorkspaceFile *file = map_find(&workspace->by_key, (MapKey){name->id, 0});
    if (file)
        return file;
    file = NEW(&workspace->arena, WorkspaceFile);
    path = intern_text(workspace, path)->text;
    *file = (WorkspaceFile){path, name->text, base_name(path), first_file_named(server, path)};
    file->is_glsl = has_glsl_suffix(&server->arena, path) || files_including_name(server, path).count;
    map_store(&workspace->arena, &workspace->by_key, (MapKey){name->id, 0}, file);
    map_store(&workspace->arena, &workspace->by_name, name_key(server, path), file);
    PUSH(&workspace->arena, &workspace->files, file);
    return file;
}

/* The files that are included by this name for the first time are GLSL too, and go on `pending`. */
static void add_includer(Server *server, WorkspaceFile *includer, const char *requested, WorkspaceFiles *pending)
{
    Workspace *workspace = workspace_of(server);
    MapKey key = name_key(server, requested), pair = {key.first, (uintptr_t)includer};
    WorkspaceFiles *includers = map_find(&workspace->includers, key);
    if (!includers) {
        map_store(&workspace->arena, &workspace->includers, key, includers = NEW(&workspace->arena, WorkspaceFiles));
        for (WorkspaceFile *file = first_file_named(server, requested); file; file = file->namesake) {
            if (!file->is_glsl && file->exists)
                PUSH(&server->arena, pending, file);
            file->is_glsl = true;
        }
    }
    if (!map_find(&workspace->includers, pair)) {
        map_store(&workspace->arena, &workspace->includers, pair, includer);
        PUSH(&workspace->arena, includers, includer);
    }
}

static void survey_disk(Server *server, WorkspaceFile *file)
{
    FileStatus status = {0};
    file->exists = !examine_path(file->path, &status) && status.is_regular;
    if (file->exists && status.modified == file->status.modified && status.size == file->status.size)
        return;
    file->status = status;
    forget_survey(&file->survey);
    Arena scratch = new_arena();
    scratch.escape = server->arena.escape;
    File read;
    if (file->exists && status.size <= LARGEST_SHADER && !read_file(&scratch, file->path, &read))
        survey_text(server, &file->survey, read.text.items, strlen(read.text.items));
    arena_release(&scratch);
}

static void survey_files(Server *server, WorkspaceFiles *pending)
{
    for (uint32_t i = 0; i < pending->count; i++) {
        WorkspaceFile *file = pending->items[i];
        const Document *document = document_with_key(server, file->key);
        if (document) {
            file->exists = true;
            file->status = (FileStatus){0};
            survey_text(server, &file->survey, document->text, document->length);
        } else {
            survey_disk(server, file);
        }
        FOR_EACH_INCLUDE(requested, file)
            add_includer(server, file, requested, pending);
    }
}

static void survey_file(Server *server, WorkspaceFile *file)
{
    WorkspaceFiles pending = {0};
    PUSH(&server->arena, &pending, file);
    survey_files(server, &pending);
}

/* Whether its first token is #version. A file without a size is not opened, since reading one in /proc can block. */
static bool begins_like_glsl(const char *path)
{
    char head[SNIFFED_BYTES + 1];
    size_t size = SNIFFED_BYTES;
    int stream;
    FileStatus status;
    if (examine_path(path, &status) || !status.size || open_stream(path, OPEN_TO_READ, &stream))
        return false;
    head[read_some(stream, head, &size) ? 0 : size] = '\0';
    close_stream(stream);
    RawToken first = peek_raw_token(start_tokenizer(head, strlen(head)));
    return first.kind == RAW_DIRECTIVE && is_raw(first, "version");
}

/* A shader may have any suffix. To read every file would take too long, so a suffix is given up after a run of files
 * that are not GLSL. */
static void sniff_file(Server *server, WorkspaceFile *file)
{
    Workspace *workspace = workspace_of(server);
    const char *dot = strrchr(file->name, '.');
    MapKey key = {intern_text(workspace, dot ? dot : ".")->id, 0};
    uint32_t *misses = map_find(&workspace->misses, key);
    if (!misses)
        map_store(&workspace->arena, &workspace->misses, key, misses = NEW(&workspace->arena, uint32_t));
    if (file->is_glsl || file->is_sniffed || *misses >= MOST_MISSES)
        return;
    file->is_sniffed = true;
    file->is_glsl = begins_like_glsl(file->path);
    *misses = file->is_glsl ? 0 : *misses + 1;
}

typedef struct {
    Server *server;
    const WorkspaceFile *folder;
    WorkspaceFiles folders, shaders;
    uint32_t entries;
} Walk;

/* A walk follows no link, so a key is the folder's key and the name. */
static void visit_entry(void *user, const char *name, bool is_folder)
{
    Walk *walk = user;
    Arena *arena = &walk->server->arena;
    const WorkspaceFile *folder = walk->folder;
    WorkspaceFile *file = enter_file(walk->server, arena_join(arena, as_folder(arena, folder->path), name, ""),
                                     arena_join(arena, as_folder(arena, folder->key), name, ""));
    walk->entries++;
    file->is_folder = is_folder;
    file->exists = !is_folder;
    if (!is_folder)
        sniff_file(walk->server, file);
    if (is_folder || file->is_glsl)
        PUSH(arena, is_folder ? &walk->folders : &walk->shaders, file);
}

/* Returns whether it has GLSL in it. */
static bool walk_folder(Server *server, const char *path, uint32_t most_entries)
{
    Arena *arena = &server->arena;
    Walk walk = {server};
    PUSH(arena, &walk.folders, enter_file(server, tidy_path(arena, path), key_of_path(arena, path)));
    walk.folders.items[0]->is_folder = true;
    uint32_t done = 0;
    for (; done < walk.folders.count && walk.entries < most_entries; done++)
        list_folder(arena, (walk.folder = walk.folders.items[done])->path, visit_entry, &walk);
    if (done < walk.folders.count)
        workspace_of(server)->unfinished = walk.folders.items[0]->path;
    survey_files(server, &walk.shaders);
    return walk.shaders.count;
}

void refresh_workspace(Server *server)
{
    Workspace *workspace = workspace_of(server);
    workspace->is_walked = true;
    workspace->unfinished = NULL;
    FOR_EACH(file, &workspace->files)
        (*file)->exists = false;
    FOR_EACH(folder, &workspace->folders)
        walk_folder(server, *folder, MOST_ENTRIES);
    FOR_EACH(folder, &workspace->surroundings)
        walk_folder(server, *folder, MOST_SURROUNDING_ENTRIES);
    WorkspaceFiles others = {0};
    FOR_EACH(file, &workspace->files)
        if ((*file)->is_named && !(*file)->exists)
            PUSH(&server->arena, &others, *file);
    survey_files(server, &others);
}

Workspace *need_workspace(Server *server)
{
    if (!workspace_of(server)->is_walked)
        refresh_workspace(server);
    return server->workspace;
}

WorkspaceFiles list_shader_files(Server *server)
{
    WorkspaceFiles files = {0};
    const Workspace *workspace = need_workspace(server);
    FOR_EACH(file, &workspace->files)
        if ((*file)->exists && (*file)->is_glsl)
            PUSH(&server->arena, &files, *file);
    return files;
}

WorkspaceFiles files_spelling(Server *server, const char *word)
{
    WorkspaceFiles *files = recall(server, MEMO_SPELLERS, word);
    if (files)
        return *files;
    files = remember(server, MEMO_SPELLERS, word, NEW(&server->arena, WorkspaceFiles));
    const Workspace *workspace = need_workspace(server);
    FOR_EACH(file, &workspace->files)
        if ((*file)->exists && spells(*file, word))
            PUSH(&server->arena, files, *file);
    return *files;
}

WorkspaceFile *file_at(Server *server, const char *path)
{
    WorkspaceFile *file = recall(server, MEMO_FILE, path);
    if (file)
        return file;
    file = enter_file(server, tidy_path(&server->arena, path), key_of_path(&server->arena, path));
    remember(server, MEMO_FILE, path, file);
    bool is_surveyed = file->is_glsl && file->exists;
    file->is_glsl = file->is_named = true;
    if (!is_surveyed)
        survey_file(server, file);
    return file;
}

/* The outermost of the folders that has the path in it, or NULL. */
static const char *folder_with(const Strings *folders, const char *path)
{
    const char *found = NULL;
    FOR_EACH(folder, folders)
        if (has_prefix(path, *folder) && (!found || has_prefix(found, *folder)))
            found = *folder;
    return found;
}

const char *root_of(Server *server, const char *path)
{
    return folder_with(&workspace_of(server)->folders, path);
}

void cover_folder(Server *server, const char *folder)
{
    Workspace *workspace = workspace_of(server);
    if (!folder || !folder_above(&server->arena, folder) || root_of(server, folder) ||
        folder_with(&workspace->surroundings, folder))
        return;
    PUSH(&workspace->arena, &workspace->surroundings, intern_text(workspace, folder)->text);
    if (workspace->is_walked)
        walk_folder(server, folder, MOST_SURROUNDING_ENTRIES);
}

/* Returns whether it had GLSL in it. */
static bool forget_folder(Server *server, WorkspaceFile *folder)
{
    const char *prefix = as_folder(&server->arena, folder->key);
    bool had_glsl = folder->is_folder = false;
    FOR_EACH(file, &server->workspace->files)
        if (has_prefix((*file)->key, prefix)) {
            had_glsl |= (*file)->is_glsl && (*file)->exists;
            (*file)->exists = document_with_key(server, (*file)->key);
            (*file)->is_folder = false;
        }
    return had_glsl;
}

bool notice_change(Server *server, const char *path)
{
    WorkspaceFile *file = enter_file(server, path, key_of_path(&server->arena, path));
    FileStatus status = {0};
    bool is_there = !examine_path(path, &status);
    if (file->is_folder && !is_there)
        return forget_folder(server, file);
    if (is_there && !status.is_regular) /* the changes in a known folder are reported by themselves */
        return !file->is_folder && walk_folder(server, path, MOST_ENTRIES);
    file->exists = is_there;
    file->is_sniffed = false;
    if (is_there)
        sniff_file(server, file);
    file->status = (FileStatus){0};
    if (file->is_glsl)
        survey_file(server, file);
    return file->is_glsl;
}

static const char *folder_of_uri(Server *server, const char *uri)
{
    const char *path = uri ? path_of_uri(&server->arena, uri) : "";
    return is_rooted(path) ? intern_text(workspace_of(server), as_folder(&server->arena, path))->text : NULL;
}

static void remove_folder(Workspace *workspace, const char *folder)
{
    Strings *folders = &workspace->folders;
    for (uint32_t i = folders->count; i-- > 0;)
        if (folders->items[i] == folder)
            folders->items[i] = folders->items[--folders->count];
}

static void add_folder(Server *server, const char *uri)
{
    Workspace *workspace = workspace_of(server);
    const char *folder = folder_of_uri(server, uri);
    remove_folder(workspace, folder);
    if (folder)
        PUSH(&workspace->arena, &workspace->folders, folder);
}

static const char *uri_in(const JsonValue *folders, size_t index)
{
    return json_string_value(find_value(json_array_get(folders, index), "uri"));
}

void open_workspace(Server *server, const JsonValue *parameters)
{
    const JsonValue *folders = find_value(parameters, "workspaceFolders");
    const char *uri = json_string_value(find_value(parameters, "rootUri")),
               *path = json_string_value(find_value(parameters, "rootPath"));
    add_folder(server, uri ? uri : path && is_rooted(path) ? uri_of_path(&server->arena, path) : NULL);
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_folder(server, uri_in(folders, i));
}

JsonValue *change_folders(Server *server, const JsonValue *parameters)
{
    const JsonValue *added = find_value(parameters, "event.added"), *removed = find_value(parameters, "event.removed");
    for (size_t i = 0; i < json_array_size(removed); i++)
        remove_folder(workspace_of(server), folder_of_uri(server, uri_in(removed, i)));
    for (size_t i = 0; i < json_array_size(added); i++)
        add_folder(server, uri_in(added, i));
    refresh_workspace(server);
    publish_all(server);
    return NULL;
}
