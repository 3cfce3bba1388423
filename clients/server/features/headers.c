/* Completes the path of an #include, one folder at a time. */
#include "clients/server/features/features.h"
#include "clients/server/features/text.h"
#include "clients/server/workspace/workspace.h"

enum { ITEM_FILE = 17, ITEM_FOLDER = 19 }; /* the protocol's CompletionItemKind */

typedef struct {
    const Analysis *analysis;
    const char *folder; /* the one being listed */
    char closer;
    JsonValue *file_range, *folder_range; /* what an item replaces */
    JsonValue *items;
    NameTable labels;
} HeaderMenu;

/* Besides shaders, people include C's headers, and anything else that the workspace shows to be included. */
static bool may_be_header(Server *server, const char *name)
{
    return has_glsl_suffix(&server->arena, name) || has_suffix(name, ".h") || has_suffix(name, ".inc") ||
           has_suffix(name, ".inl") || files_including_name(server, name).count;
}

static void offer_entry(void *user, const char *name, bool is_folder)
{
    HeaderMenu *menu = user;
    Server *server = menu->analysis->server;
    Arena *arena = &server->arena;
    const char *label = arena_join(arena, name, is_folder ? "/" : "", "");
    bool is_itself =
        strcmp(name, base_name(menu->analysis->sheet->key)) == 0 &&
        strcmp(key_of_path(arena, arena_join(arena, menu->folder, name, "")), menu->analysis->sheet->key) == 0;
    if (is_itself || (!is_folder && !may_be_header(server, name)) || !add_to_set(arena, &menu->labels, label))
        return;
    json_append(menu->items,
                json_pack("{label: %s, kind: %d, textEdit: {range: %p, newText: %s}}", label,
                          is_folder ? ITEM_FOLDER : ITEM_FILE, is_folder ? menu->folder_range : menu->file_range,
                          is_folder ? label : arena_format(arena, "%s%c", name, menu->closer)));
}

/* The folders that the shader's other includes start from. Without flags, nothing else tells where a project's are. */
static void add_known_roots(const Analysis *analysis, Strings *roots)
{
    Arena *arena = &analysis->server->arena;
    FOR_EACH(mention, &analysis->index->mentions) {
        if (mention->kind != MENTION_FILE)
            continue;
        const char *path = tidy_path(arena, mention->subject), *name = mention->name->text;
        name += *name == '/';
        if (has_suffix(path, arena_join(arena, "/", name, "")))
            PUSH(arena, roots, arena_string(arena, path, strlen(path) - strlen(name)));
    }
}

/* Without flags, an #include is also found from each folder above. Those are listed only below a folder that has been
 * typed, since at the top they hold the whole project. */
static Strings list_roots(const Analysis *analysis, bool is_angled, bool has_folder)
{
    Server *server = analysis->server;
    const char *path = tidy_path(&server->arena, analysis->sheet->source->path), *top = root_of(server, path);
    Strings roots = {0};
    if (!is_angled || !analysis->recipe.origin)
        PUSH(&server->arena, &roots, path_beside(&server->arena, path, ""));
    FOR_EACH(folder, &analysis->command.include_folders)
        PUSH(&server->arena, &roots, as_folder(&server->arena, *folder));
    if (analysis->recipe.origin)
        return roots;
    add_known_roots(analysis, &roots);
    while (has_folder && top && (path = folder_above(&server->arena, path)) && has_prefix(path, top))
        PUSH(&server->arena, &roots, path);
    return roots;
}

JsonValue *complete_header(const Analysis *analysis, const char *typed, bool is_angled)
{
    Arena *arena = &analysis->server->arena;
    const char *text = analysis->sheet->source->text, *slash = strrchr(typed, '/'), *name = slash ? slash + 1 : typed;
    HeaderMenu menu = {analysis, .closer = is_angled ? '>' : '"', .items = json_array()};
    /* A file replaces the rest of the path and its closing mark, which the editor may have added. */
    uint32_t cursor = offset_of(analysis, analysis->cursor);
    size_t rest = strcspn(text + cursor, is_angled ? ">\r\n" : "\"\r\n");
    Location begin = analysis->cursor - (uint32_t)strlen(name);
    menu.folder_range = json_range(analysis, (Range){begin, analysis->cursor});
    menu.file_range = json_range(
        analysis, (Range){begin, analysis->cursor + (text[cursor + rest] == menu.closer ? (uint32_t)rest + 1 : 0)});

    typed += strspn(typed, "/");
    const char *folder = arena_string(arena, typed, name > typed ? (size_t)(name - typed) : 0);
    Strings roots = list_roots(analysis, is_angled, *folder && *folder != '.');
    NameTable listed = {0};
    FOR_EACH(root, &roots) {
        menu.folder = arena_join(arena, *root, folder, "");
        if (add_to_set(arena, &listed, menu.folder))
            list_folder(arena, menu.folder, offer_entry, &menu);
    }
    return menu.items;
}
