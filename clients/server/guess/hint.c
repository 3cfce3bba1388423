/* The one hint that takes the place of the excused errors, and its quick fix. */
#include "clients/server/guess/guess.h"

enum { SEVERITY_OF_HINT = 3, MOST_NAMES_SHOWN = 4 };

/* What the build is assumed to do about each kind. */
static const char *const deeds[] = {
    [UNKNOWN_NAME] = "define",          [UNKNOWN_BRANCH] = "settle the #if around",   [UNKNOWN_EXTENSION] = "enable",
    [UNKNOWN_FILE] = "supply the file", [UNKNOWN_DIRECTIVE] = "handle the directive",
};

static void list_unknowns(const Analysis *analysis, Text *message, UnknownKind kind)
{
    Arena *arena = &analysis->server->arena;
    int count = 0;
    FOR_EACH(unknown, &analysis->assessment.unknowns) {
        if (unknown->kind != kind || count++ >= MOST_NAMES_SHOWN)
            continue;
        if (count == 1)
            text_format(arena, message, "%s%s", message->count ? ", and to " : "", deeds[kind]);
        text_format(arena, message, "%s '%s'", count > 1 ? "," : "", unknown->name);
    }
    if (count > MOST_NAMES_SHOWN)
        text_format(arena, message, " and %d more", count - MOST_NAMES_SHOWN);
}

/* On the first error that it stands for, or else on the document's first line. */
static Range range_of_hint(const Analysis *analysis)
{
    const Source *source = analysis->sheet->source;
    const Diagnostic *first = analysis->assessment.first_excused;
    Range range = first ? range_in_document(analysis, first) : NO_RANGE;
    return range.begin ? range : (Range){source->base, source->base + (uint32_t)strcspn(source->text, "\r\n")};
}

static JsonValue *json_hint_saying(const Analysis *analysis, const char *text)
{
    return json_pack("{range: %p, severity: %d, source: %s, code: %s, message: %s}",
                     json_range(analysis, range_of_hint(analysis)), SEVERITY_OF_HINT, "glslcc", "unconfigured", text);
}

JsonValue *json_hint(const Analysis *analysis)
{
    Server *server = analysis->server;
    const Guess *guess = &analysis->recipe.guess;
    Text message = {0};
    if (why_unchecked(guess->host))
        return json_hint_saying(analysis, why_unchecked(guess->host));
    if (guess->assumes_macros)
        text_format(&server->arena, &message, "pass %s", guess->macros);
    for (UnknownKind kind = 0; kind < COUNT_OF(deeds); kind++)
        list_unknowns(analysis, &message, kind);
    if (!message.count)
        return NULL;
    return json_hint_saying(
        analysis,
        arena_format(&server->arena, "the build is assumed to %s\nits flags can go in " FLAGS_FILE, message.items));
}

/* From a folder to a file. */
static const char *relative_path(Arena *arena, const char *folder, const char *path)
{
    Text steps = {0};
    for (; folder && !has_prefix(path, folder); folder = folder_above(arena, folder))
        text_format(arena, &steps, "../");
    text_format(arena, &steps, "%s", path + (folder ? strlen(folder) : 0));
    return folder ? steps.items : path;
}

static void add_line(Arena *arena, Text *lines, const char *line)
{
    if (!lines->count || !strstr(lines->items, line))
        text_format(arena, lines, "%s", line);
}

/* A macro gets the value 1, for the user to correct. Any other name needs a declaration, so it gets a prelude: the file
 * that has one, or else a new file. */
static Text flags_to_write(const Analysis *analysis, const char *folder, bool *needs_prelude)
{
    Arena *arena = &analysis->server->arena;
    const Guess *guess = &analysis->recipe.guess;
    Text lines = {0};
    FOR_EACH_LISTED(flag, arena, guess->assumes_macros ? guess->macros : NULL)
        add_line(arena, &lines, arena_format(arena, "%s\n", flag));
    FOR_EACH(unknown, &analysis->assessment.unknowns) {
        bool is_macro = !unknown->declarer && is_named_like_a_macro(unknown->name);
        if (unknown->kind != UNKNOWN_NAME)
            continue;
        *needs_prelude |= !is_macro && !unknown->declarer;
        add_line(arena, &lines,
                 is_macro ? arena_format(arena, "-D%s=1\n", unknown->name)
                          : arena_format(arena, "-include\n%s\n",
                                         unknown->declarer ? relative_path(arena, folder, unknown->declarer)
                                                           : "prelude.glsl"));
    }
    return lines;
}

static JsonValue *json_creation(Server *server, const char *path)
{
    return json_pack("{kind: %s, uri: %s, options: {ignoreIfExists: %p}}", "create", uri_of_path(&server->arena, path),
                     json_boolean(true));
}

/* The new lines go first, which is right whether or not the file ends its last line. */
JsonValue *json_flags_fix(const Analysis *analysis, JsonValue *hint)
{
    Server *server = analysis->server;
    const Recipe *recipe = &analysis->recipe;
    const char *path = recipe->origin ? recipe->origin : path_beside(&server->arena, recipe->path, FLAGS_FILE);
    bool needs_prelude = false;
    Text lines = flags_to_write(analysis, recipe->folder, &needs_prelude);
    if (!lines.count || !is_rooted(path))
        return NULL;
    JsonValue *changes = json_array(), *start = json_pack("{line: %d, character: %d}", 0, 0);
    if (needs_prelude)
        json_append(changes, json_creation(server, path_beside(&server->arena, path, "prelude.glsl")));
    if (!recipe->origin)
        json_append(changes, json_creation(server, path));
    json_append(changes,
                json_pack("{textDocument: {uri: %s, version: %p}, edits: [{range: {start: %p, end: %p}, newText: %s}]}",
                          uri_of_path(&server->arena, path), json_null(), start, start, lines.items));
    return json_pack("{title: %s, kind: %s, diagnostics: [%p], edit: {documentChanges: %p}}",
                     "Write these flags to " FLAGS_FILE, "quickfix", hint, changes);
}
