/* Finds how the build compiles a file. The commands are only read: nothing is ever run. */
#include <stdlib.h>

#include "clients/server/workspace/workspace.h"

/* How far a search of the workspace goes, since someone may have opened their home folder. */
enum { MOST_FOLDERS = 2000 };

typedef VECTOR(const Database *) Databases;

const char *stage_in_name(Arena *arena, const char *path)
{
    size_t length = strlen(path) - (has_suffix(path, ".glsl") ? strlen(".glsl") : 0);
    Stage stage = stage_of_path(arena_string(arena, path, length));
    return stage ? stage_suffix(stage) : NULL;
}

static const char *keep(Database *database, const char *text)
{
    return text ? arena_string(&database->arena, text, strlen(text)) : NULL;
}

/* Clang's JSON Compilation Database Format. */
static void read_entry(Server *server, Database *database, const json_t *entry)
{
    Arena *arena = &server->arena;
    const char *file = json_string_value(find_value(entry, "file")),
               *folder = json_string_value(find_value(entry, "directory"));
    const char *line = json_string_value(find_value(entry, "command"));
    const json_t *arguments = find_value(entry, "arguments");
    Strings words = {0};
    bool is_for_shader = line && is_named_for(arena, arena_string(arena, line, strcspn(line, " ")), "glsl");
    for (size_t i = 0; i < json_array_size(arguments) && json_is_string(json_array_get(arguments, i)); i++)
        PUSH(&database->arena, &words, keep(database, json_string_value(json_array_get(arguments, i))));
    is_for_shader |= words.count && is_named_for(arena, words.items[0], "glsl");
    if (!file || !(words.count || line) || !(is_for_shader || stage_in_name(arena, file) || has_suffix(file, ".glsl")))
        return;
    if (words.count)
        PUSH(&database->arena, &words, NULL);
    folder = path_beside(arena, database->path, arena_format(arena, "%s/", folder ? folder : "."));
    file = tidy_path(arena, path_beside(arena, folder, file));
    const Recipe *previous = database->recipes.count ? &LAST(&database->recipes) : NULL;
    const char *key =
        previous && strcmp(previous->path, file) == 0 ? previous->key : keep(database, key_of_path(arena, file));
    PUSH(&database->arena, &database->recipes,
         (Recipe){keep(database, file), key, keep(database, folder), words.items, keep(database, line), true,
                  database->path});
}

static void read_database(Server *server, Database *database)
{
    arena_release(&database->arena);
    database->arena.escape = server->arena.escape;
    database->recipes = (Recipes){0};
    File file;
    json_error_t error;
    if (read_file(&server->arena, database->path, &file))
        return;
    size_t mark = strncmp(file.text.items, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    const json_t *entries = json_loadb(file.text.items + mark, file.text.count - mark, 0, &error);
    if (!json_is_array(entries))
        tell_user(server, "cannot read '%s': %s", database->path, entries ? "it is not an array" : error.text);
    for (size_t i = 0; i < json_array_size(entries); i++)
        read_entry(server, database, json_array_get(entries, i));
}

/* It is read again only when the file has changed. */
static void add_database(Server *server, Databases *databases, const char *path)
{
    FileStatus status;
    if (examine_path(path, &status) || !status.is_regular)
        return;
    Database *database = server->databases;
    while (database && strcmp(database->path, path) != 0)
        database = database->next;
    if (!database) {
        Database fresh = {server->databases, new_arena(), copy_string(server, path, strlen(path))};
        database = server->databases = (Database *)copy_string(server, (const char *)&fresh, sizeof fresh);
    }
    if (status.modified != database->status.modified || status.size != database->status.size)
        read_database(server, database);
    database->status = status;
    PUSH(&server->arena, databases, database);
}

/* Where CMake has a database of its own, glslcc_add_shaders writes one in the folder 'glslcc'. */
static Databases find_databases(Server *server, const char *path)
{
    static const char *const places[] = {"", "glslcc/", "build/", "build/glslcc/"};
    Arena *arena = &server->arena;
    Databases databases = {0};
    const char *named = server->build_folder ? key_of_path(arena, server->build_folder) : NULL;
    for (size_t i = 0; named && i < 2; i++)
        add_database(server, &databases, arena_format(arena, "%s/%scompile_commands.json", named, places[i]));
    while ((path = folder_above(arena, path)))
        for (size_t i = 0; i < COUNT_OF(places); i++)
            add_database(server, &databases, arena_format(arena, "%s%scompile_commands.json", path, places[i]));
    return databases;
}

/* Each line is one word. */
static Recipe recipe_from_flags(Server *server, const char *path)
{
    Arena *arena = &server->arena;
    Recipe recipe = {path, key_of_path(arena, path), path_beside(arena, path, "")};
    File file;
    for (const char *folder = path; (folder = folder_above(arena, folder));) {
        if (read_file(arena, arena_format(arena, "%scompile_flags.txt", folder), &file))
            continue;
        Strings words = {0};
        const char *next = file.text.items;
        next += strncmp(next, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
        for (size_t length; *(next += strspn(next, " \t\r\n")); next += length) {
            for (length = strcspn(next, "\r\n"); next[length - 1] == ' ' || next[length - 1] == '\t';)
                length--;
            PUSH(arena, &words, arena_string(arena, next, length));
        }
        PUSH(arena, &words, NULL);
        return (Recipe){path, recipe.key, folder, words.items, .origin = file.path};
    }
    return recipe;
}

bool find_recipe(Server *server, const char *path, Recipe *recipe)
{
    const char *key = key_of_path(&server->arena, path);
    Databases databases = find_databases(server, path);
    FOR_EACH(database, &databases)
        FOR_EACH(listed, &(*database)->recipes)
            if (strcmp(listed->key, key) == 0) {
                *recipe = *listed;
                return true;
            }
    *recipe = recipe_from_flags(server, path);
    return false;
}

typedef struct {
    Server *server;
    Recipes recipes;
    NameTable keys; /* of the files listed so far */
    Strings folders;
    const char *folder;
} Listing;

static bool is_new_key(Listing *listing, const char *key)
{
    uint32_t known = listing->keys.count;
    intern_name(&listing->server->arena, &listing->keys, key, strlen(key));
    return listing->keys.count > known;
}

static void add_shader(Listing *listing, const char *path)
{
    Arena *arena = &listing->server->arena;
    if (stage_in_name(arena, path) && is_new_key(listing, key_of_path(arena, path)))
        PUSH(arena, &listing->recipes, recipe_from_flags(listing->server, path));
}

static void visit_entry(void *user, const char *name, bool is_folder)
{
    Listing *listing = user;
    const char *path = arena_format(&listing->server->arena, "%s%s%s", listing->folder, name, is_folder ? "/" : "");
    if (is_folder)
        PUSH(&listing->server->arena, &listing->folders, path);
    else
        add_shader(listing, path);
}

Recipes list_recipes(Server *server, const char *path, bool searches_workspace)
{
    Arena *arena = &server->arena;
    Listing listing = {server};
    Databases databases = find_databases(server, path);
    FOR_EACH(database, &databases)
        FOR_EACH(recipe, &(*database)->recipes) {
            is_new_key(&listing, recipe->key);
            PUSH(arena, &listing.recipes, *recipe);
        }
    for (const Document *document = server->documents; document; document = document->next)
        add_shader(&listing, document->path);
    if (!searches_workspace)
        return listing.recipes;
    const char *folder = folder_above(arena, path);
    if (folder)
        PUSH(arena, &listing.folders, folder);
    const char *wider = root_of(server, path) ? root_of(server, path) : folder ? folder_above(arena, folder) : NULL;
    if (wider)
        PUSH(arena, &listing.folders, wider);
    for (uint32_t i = 0; i < listing.folders.count && i < MOST_FOLDERS; i++)
        if (is_new_key(&listing, listing.folder = listing.folders.items[i]))
            list_folder(arena, listing.folder, visit_entry, &listing);
    return listing.recipes;
}
