/* Finds how the build compiles a file. The commands are only read: nothing is ever run. */
#include "clients/server/workspace/workspace.h"

/* A compile_commands.json. */
typedef struct Database {
    struct Database *next;
    Arena arena;
    char *path;
    FileStatus status;
    NameTable keys;
    Map by_key;       /* the Recipes of each file */
    Recipes preludes; /* those that may have -include */
} Database;
typedef VECTOR(Database *) Databases;

static const char *keep(Database *database, const char *text)
{
    return text ? arena_string(&database->arena, text, strlen(text)) : NULL;
}

static MapKey key_in(Database *database, const char *key)
{
    return (MapKey){intern_name(&database->arena, &database->keys, key, strlen(key))->id, 0};
}

static bool mentions(const Recipe *recipe, const char *text)
{
    for (const char *const *word = recipe->words; word && *word; word++)
        if (strstr(*word, text))
            return true;
    return !recipe->words && recipe->line && strstr(recipe->line, text);
}

static void add_recipe(Database *database, Recipe recipe)
{
    Recipes *recipes = map_find(&database->by_key, key_in(database, recipe.key));
    if (!recipes)
        map_store(&database->arena, &database->by_key, key_in(database, recipe.key),
                  recipes = NEW(&database->arena, Recipes));
    PUSH(&database->arena, recipes, recipe);
    if (mentions(&recipe, "-include"))
        PUSH(&database->arena, &database->preludes, recipe);
}

/* Clang's JSON Compilation Database Format. */
static void read_entry(Server *server, Database *database, const JsonValue *entry)
{
    Arena *arena = &server->arena;
    const char *file = json_string_value(find_value(entry, "file")),
               *folder = json_string_value(find_value(entry, "directory"));
    const char *line = json_string_value(find_value(entry, "command"));
    const JsonValue *arguments = find_value(entry, "arguments");
    Strings words = {0};
    bool is_for_shader = line && is_named_for(arena, arena_string(arena, line, strcspn(line, " ")), "glsl");
    for (size_t i = 0; i < json_array_size(arguments) && json_is(json_array_get(arguments, i), JSON_STRING); i++)
        PUSH(&database->arena, &words, keep(database, json_string_value(json_array_get(arguments, i))));
    is_for_shader |= words.count && is_named_for(arena, words.items[0], "glsl");
    if (!file || !(words.count || line) || !(is_for_shader || stage_of_path(file) || has_suffix(file, ".glsl")))
        return;
    if (words.count)
        PUSH(&database->arena, &words, NULL);
    folder = path_beside(arena, database->path, arena_format(arena, "%s/", folder ? folder : "."));
    file = tidy_path(arena, path_beside(arena, folder, file));
    add_recipe(database, (Recipe){keep(database, file), file_at(server, file)->key, keep(database, folder), words.items,
                                  keep(database, line), database->path, .has_program = true, .is_complete = true});
}

static void read_database(Server *server, Database *database)
{
    arena_release(&database->arena);
    *database = (Database){database->next, database->arena, database->path};
    File file;
    const char *problem = NULL;
    if (read_file(&server->arena, database->path, &file))
        return;
    size_t mark = has_prefix(file.text.items, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    const JsonValue *entries = parse_json(file.text.items + mark, file.text.count - mark, JSON_WHOLE_TEXT, &problem);
    if (!json_is(entries, JSON_ARRAY))
        tell_user(server, "cannot read '%s': %s", database->path,
                  entries                                          ? "it is not an array"
                  : memchr(file.text.items, '\0', file.text.count) ? NOT_PLAIN_TEXT
                                                                   : problem);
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
        database = allocate_lasting(server, sizeof *database);
        *database = (Database){server->databases, new_arena(), copy_string(server, path, strlen(path))};
        server->databases = database;
    }
    database->arena.escape = server->arena.escape;
    if (status.modified != database->status.modified || status.size != database->status.size)
        read_database(server, database);
    database->status = status;
    PUSH(&server->arena, databases, database);
}

/* Each line is one word. */
static Recipe read_flags_file(Arena *arena, const File *file)
{
    static const char targets[] = "--target-env --target-spv --client --no-spirv -V -V100 -G -G100 -R";
    Recipe recipe = {.folder = path_beside(arena, file->path, ""), .origin = file->path};
    Strings words = {0};
    const char *next = file->text.items;
    if (memchr(next, '\0', file->text.count))
        recipe.complaint = NOT_PLAIN_TEXT;
    next += has_prefix(next, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    for (size_t length; !recipe.complaint && *(next += strspn(next, " \t\r\n")); next += length) {
        for (length = strcspn(next, "\r\n"); next[length - 1] == ' ' || next[length - 1] == '\t';)
            length--;
        PUSH(arena, &words, arena_string(arena, next, length));
        recipe.is_complete |= is_listed(targets, arena_string(arena, next, strcspn(next, "= \t\r\n")));
    }
    PUSH(arena, &words, NULL);
    recipe.words = words.items;
    return recipe;
}

/* What the files of one folder have from it and from those above. */
typedef struct {
    Databases databases; /* the nearest first */
    Recipe flags;        /* of the nearest compile_flags.txt, if it has an `origin` */
} Settings;

/* A rename asks about thousands of files, so the answer for each folder is kept until the end of the message. Where
 * CMake has a database of its own, glslcc_add_shaders writes one in the folder 'glslcc'. */
static const Settings *settings_of(Server *server, const char *folder)
{
    static const char *const places[] = {"", "glslcc/", "build/", "build/glslcc/"};
    static const Settings none;
    Arena *arena = &server->arena;
    if (!folder)
        return &none;
    Settings *settings = recall(server, MEMO_SETTINGS, folder);
    if (settings)
        return settings;
    settings = NEW(arena, Settings);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        add_database(server, &settings->databases, arena_join(arena, folder, places[i], DATABASE_FILE));
    const Settings *above = settings_of(server, folder_above(arena, folder));
    FOR_EACH(database, &above->databases)
        PUSH(arena, &settings->databases, *database);
    File file;
    settings->flags = read_source(server, arena, arena_join(arena, folder, FLAGS_FILE, ""), &file)
                          ? above->flags
                          : read_flags_file(arena, &file);
    return remember(server, MEMO_SETTINGS, folder, settings);
}

static Databases find_databases(Server *server, const char *path)
{
    Arena *arena = &server->arena;
    Databases databases = {0};
    const char *named = server->build_folder ? key_of_path(arena, server->build_folder) : NULL;
    for (int i = 0; named && i < 2; i++)
        add_database(server, &databases, arena_join(arena, named, i ? "/glslcc/" : "/", DATABASE_FILE));
    const Settings *settings = settings_of(server, folder_above(arena, path));
    FOR_EACH(database, &settings->databases)
        PUSH(arena, &databases, *database);
    return databases;
}

Recipes find_recipes(Server *server, const WorkspaceFile *file)
{
    Arena *arena = &server->arena;
    Databases databases = find_databases(server, file->path);
    FOR_EACH(database, &databases) {
        const Recipes *listed = map_find(&(*database)->by_key, key_in(*database, file->key));
        if (listed)
            return *listed;
    }
    Recipe recipe = settings_of(server, folder_above(arena, file->path))->flags;
    recipe.path = file->path;
    recipe.key = file->key;
    recipe.folder = recipe.origin ? recipe.folder : path_beside(arena, file->path, "");
    Recipes sections = {0};
    do
        PUSH(arena, &sections, recipe);
    while (++recipe.section < file->survey.section_count);
    return sections;
}

bool may_have_prelude(const Recipe *recipe, const WorkspaceFile *file)
{
    return mentions(recipe, "-include") && mentions(recipe, file->name);
}

bool may_be_prelude(Server *server, const WorkspaceFile *file)
{
    Databases databases = find_databases(server, file->path);
    FOR_EACH(database, &databases)
        FOR_EACH(recipe, &(*database)->preludes)
            if (may_have_prelude(recipe, file))
                return true;
    for (const WorkspaceFile *flags = first_file_named(server, FLAGS_FILE); flags; flags = flags->namesake)
        if (may_have_prelude(&settings_of(server, folder_above(&server->arena, flags->path))->flags, file))
            return true;
    return may_have_prelude(&settings_of(server, folder_above(&server->arena, file->path))->flags, file);
}
