/* A rename is checked by trying it. Every compilation of the search is made again with the edits applied, and must have
 * the same tokens, with each name resolving to the same declaration. So no rule of scope is written a second time here,
 * and a capture by a local, a built-in, a member or a macro's parameter all show in the same way. */
#include <stdlib.h>

#include "base/hash.h"
#include "clients/server/references/references.h"
#include "driver/command/arguments.h"
#include "sema/analyzer/analyzer.h"

enum { MOST_PLACES_SHOWN = 4 };

typedef VECTOR(uint32_t) Offsets;

typedef struct {
    Occurrences occurrences;
    JsonValue *changes; /* the edits, by URI */
    WorkspaceFiles edited;
    Map offsets;    /* the Offsets of each file's edits */
    Strings doubts; /* the places that keep the old name, though they may mean the same */
} Rename;

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

/* A declaration is numbered by its first mention. */
uint64_t hash_meaning(const Occurrences *occurrences, const Analysis *analysis)
{
    const Index *index = analysis->index;
    uint64_t hash = 0;
    FOR_EACH(diagnostic, &analysis->context->diagnostics)
        hash += diagnostic->severity == SEVERITY_ERROR;
    FOR_EACH(token, &index->tokens) {
        const char *spelling =
            strcmp(token->spelling, occurrences->new_name) == 0 ? occurrences->name : token->spelling;
        hash = mix(hash, hash_text(spelling, strlen(spelling)));
    }
    Map firsts = {0};
    FOR_EACH(raw, &index->mentions) {
        Mention mention = settle_mention(*raw);
        bool has_declaration =
            mention.kind != MENTION_BUILTIN && mention.kind != MENTION_SWIZZLE && mention.kind != MENTION_FILE;
        MapKey key = {has_declaration ? (uintptr_t)mention.subject : 0, mention.member};
        if (!map_find(&firsts, key))
            map_store(analysis->context->arena, &firsts, key, raw);
        hash =
            mix(mix(hash, mention.kind), (uint64_t)((const Mention *)map_find(&firsts, key) - index->mentions.items));
    }
    return hash;
}

static _Noreturn void refuse_rename(const Rename *rename, const char *reason)
{
    refuse(rename->occurrences.server, ERROR_CODE_REQUEST_FAILED, "cannot rename '%s': %s", rename->occurrences.name,
           reason);
}

/* The edits */

static void add_edit(Rename *rename, WorkspaceFile *file, uint32_t offset, const JsonValue *location)
{
    Server *server = rename->occurrences.server;
    const char *uri = need_string(server, location, "uri");
    Offsets *offsets = map_find(&rename->offsets, (MapKey){(uintptr_t)file, 0});
    if (!offsets) {
        map_store(&server->arena, &rename->offsets, (MapKey){(uintptr_t)file, 0},
                  offsets = NEW(&server->arena, Offsets));
        PUSH(&server->arena, &rename->edited, file);
    }
    PUSH(&server->arena, offsets, offset);
    JsonValue *edits = map_find(&rename->offsets, (MapKey){(uintptr_t)file, 1});
    if (!edits) {
        map_store(&server->arena, &rename->offsets, (MapKey){(uintptr_t)file, 1}, edits = json_array());
        json_add(rename->changes, uri, edits);
    }
    json_append(edits,
                json_pack("{range: %p, newText: %s}", find_value(location, "range"), rename->occurrences.new_name));
}

static void edit_sites(Rename *rename)
{
    Occurrences *occurrences = &rename->occurrences;
    for (uint32_t i = 0; i < occurrences->sites.count; i++) {
        NameSite *site = occurrences->sites.items[i];
        if (!belongs(occurrences, site))
            continue;
        if (site->obstacle)
            refuse_rename(rename, site->obstacle);
        if (site->link && is_taken_in_link(occurrences, site->link))
            refuse_rename(rename, arena_format(&occurrences->server->arena,
                                               "'%s' already means something in a shader that is linked with this one",
                                               occurrences->new_name));
        if (site->file)
            add_edit(rename, site->file, site->offset, site->location);
    }
}

/* What no compilation has resolved */

/* A reader of a file's tokens that knows where it is. */
typedef struct {
    Tokenizer tokenizer;
    const char *start; /* after any byte order mark */
    const char *counted, *line_start;
    uint32_t line;
} Reader;

static JsonValue *location_of_token(Rename *rename, const WorkspaceFile *file, Reader *reader, RawToken token)
{
    Server *server = rename->occurrences.server;
    const Document *document = document_with_key(server, file->key);
    for (const char *next = reader->counted; next < token.text; next++)
        if (*next == '\n' || (*next == '\r' && next[1] != '\n'))
            reader->line++, reader->line_start = next + 1;
    reader->counted = token.text;
    const char *line = reader->line || !document ? reader->line_start : document->text;
    size_t column = count_units(server->encoding, line, (size_t)(token.text - line));
    return json_pack("{uri: %s, range: {start: {line: %d, character: %zu}, end: {line: %d, character: %zu}}}",
                     document ? document->uri : uri_of_path(&server->arena, file->path), reader->line, column,
                     reader->line, column + token.length);
}

/* The tokenizer is just after '#define'. */
static bool has_parameter(Tokenizer tokenizer, const char *name)
{
    RawToken macro = next_raw_token(&tokenizer), token = next_raw_token(&tokenizer);
    if (!is_raw(token, "(") || token.text != macro.text + macro.length)
        return false;
    while ((token = next_raw_token(&tokenizer)).kind == RAW_WORD || is_raw(token, ","))
        if (is_raw(token, name))
            return true;
    return false;
}

static void add_doubts(Rename *rename, Strings *doubts)
{
    FOR_EACH(doubt, doubts)
        PUSH(&rename->occurrences.server->arena, &rename->doubts, *doubt);
}

/* The name may also stand in '#if 0', in a macro that nothing uses, in code with an error, or in a #pragma. A macro
 * means the same in all but the last, so it is edited there too. For anything else the user is told; for a local, only
 * within its function. */
static void find_unresolved(Rename *rename, WorkspaceFile *file)
{
    Occurrences *occurrences = &rename->occurrences;
    Server *server = occurrences->server;
    File read;
    if (!spells(file, occurrences->name) || read_source(server, &server->arena, file->path, &read))
        return;
    if (spells(file, PLACEHOLDER) && use_of(file, occurrences->name) & USE_FROM_HOST &&
        occurrences->kind == MENTION_MACRO)
        refuse_rename(rename, "the host fills in a placeholder of that name");
    Reader reader = {start_tokenizer(read.text.items, read.text.count)};
    reader.start = reader.counted = reader.line_start = reader.tokenizer.next;
    Declarators declarators = {0};
    Strings doubts = {0};
    bool is_ignored = false, in_pragma = false, is_in_scope = !occurrences->is_local;
    for (RawToken token, previous = {0}; (token = next_raw_token(&reader.tokenizer)).kind; previous = token) {
        track_declarators(&declarators, token);
        if (token.kind == RAW_DIRECTIVE || token.kind == RAW_END_OF_DIRECTIVE)
            is_ignored = is_raw(token, "error") ||
                         (is_raw(token, "define") && has_parameter(reader.tokenizer, occurrences->name));
        in_pragma = declarators.in_directive && (token.kind == RAW_DIRECTIVE ? is_raw(token, "pragma") : in_pragma);
        if (occurrences->is_local && is_raw(token, "}") && !declarators.braces && !declarators.in_directive) {
            add_doubts(rename, is_in_scope ? &doubts : &(Strings){0});
            doubts.count = is_in_scope = false;
        }
        if (token.kind != RAW_WORD || is_ignored || !is_raw(token, occurrences->name))
            continue;
        uint32_t offset = (uint32_t)(token.text - reader.start);
        NameSite *site = site_at(occurrences, file, offset);
        is_in_scope |= site && belongs(occurrences, site);
        if (!site && occurrences->kind == MENTION_MACRO && !in_pragma) {
            add_edit(rename, file, offset, location_of_token(rename, file, &reader, token));
        } else if (!site && (occurrences->kind == MENTION_MEMBER || !is_raw(previous, "."))) {
            location_of_token(rename, file, &reader, token);
            PUSH(&server->arena, &doubts, arena_format(&server->arena, "%s:%u", file->name, reader.line + 1));
        }
    }
    add_doubts(rename, is_in_scope ? &doubts : &(Strings){0});
}

/* A file outside the search may still be joined with these by a host, or linked with them under another name. */
static void find_strangers(Rename *rename)
{
    Occurrences *occurrences = &rename->occurrences;
    Server *server = occurrences->server;
    WorkspaceFiles files = occurrences->is_local ? (WorkspaceFiles){0} : files_spelling(server, occurrences->name);
    FOR_EACH(file, &files) {
        unsigned use = use_of(*file, occurrences->name);
        if (map_find(&occurrences->is_read, (MapKey){(uintptr_t)*file, 0}) ||
            files_including_name(server, (*file)->path).count)
            continue;
        WorkspaceFiles included = use == USE_SPELLED ? list_included(server, *file) : (WorkspaceFiles){0};
        if (use == USE_SPELLED
                ? occurrences->kind != MENTION_MEMBER && use_among(&included, occurrences->name) == USE_SPELLED
                : use & USE_GLOBAL && occurrences->is_known_outside)
            PUSH(&server->arena, &rename->doubts, (*file)->name);
    }
}

/* The check */

static int compare_offsets(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void draft_file(Rename *rename, const WorkspaceFile *file)
{
    Server *server = rename->occurrences.server;
    const char *name = rename->occurrences.name, *new_name = rename->occurrences.new_name;
    Offsets *offsets = map_find(&rename->offsets, (MapKey){(uintptr_t)file, 0});
    File read;
    if (read_source(server, &server->arena, file->path, &read))
        refuse_rename(rename, arena_format(&server->arena, "'%s' cannot be read", file->path));
    qsort(offsets->items, offsets->count, sizeof(uint32_t), compare_offsets);
    const char *start = start_tokenizer(read.text.items, read.text.count).next, *next = start,
               *end = read.text.items + read.text.count;
    Text *draft = NEW(&server->arena, Text);
    FOR_EACH(offset, offsets) {
        if (*offset > (size_t)(end - start) || !has_prefix(start + *offset, name))
            refuse_rename(rename, arena_format(&server->arena, "'%s' has just changed", file->path));
        text_append(&server->arena, draft, next, (size_t)(start + *offset - next));
        text_append(&server->arena, draft, new_name, strlen(new_name));
        next = start + *offset + strlen(name);
    }
    text_append(&server->arena, draft, next, (size_t)(end - next));
    remember(server, MEMO_DRAFT, file->key, draft);
}

/* A macro that was set only to reach a branch takes the new name too. */
static const char *rename_in_flags(const Occurrences *occurrences, const char *macros)
{
    Arena *arena = &occurrences->server->arena;
    Text flags = {0};
    FOR_EACH_LISTED(flag, arena, macros) {
        const char *name = macro_of_flag(arena, flag);
        bool is_renamed = occurrences->kind == MENTION_MACRO && strcmp(name, occurrences->name) == 0;
        text_format(arena, &flags, "%.2s%s%s ", flag, is_renamed ? occurrences->new_name : name,
                    flag + 2 + strlen(name));
    }
    return flags.items;
}

static void check_by_trying(Rename *rename)
{
    const Occurrences *occurrences = &rename->occurrences;
    Server *server = occurrences->server;
    FOR_EACH(file, &rename->edited)
        draft_file(rename, *file);
    FOR_EACH(trial, &occurrences->trials) {
        Recipe recipe = trial->recipe;
        recipe.guess.macros = rename_in_flags(occurrences, recipe.guess.macros);
        Analysis *analysis = analyze_recipe(server, &recipe, recipe.key);
        if (!analysis->context || hash_meaning(occurrences, analysis) != trial->meaning)
            refuse_rename(rename,
                          arena_format(&server->arena, "'%s' already means something in %s%s%s", occurrences->new_name,
                                       base_name(recipe.path), recipe.guess.macros ? ", with " : "",
                                       recipe.guess.macros ? trial->recipe.guess.macros : ""));
        release_analysis(analysis);
    }
}

/* A macro takes over every later word of its name, in any branch. And a macro that some shader expects of the build may
 * well be passed to all of them. */
static void check_new_macro(const Rename *rename)
{
    const Occurrences *occurrences = &rename->occurrences;
    FOR_EACH(file, &occurrences->files)
        if (occurrences->kind == MENTION_MACRO && spells(*file, occurrences->new_name))
            refuse_rename(rename, arena_format(&occurrences->server->arena, "'%s' already means something in %s",
                                               occurrences->new_name, (*file)->name));
    WorkspaceFiles files = files_spelling(occurrences->server, occurrences->new_name);
    FOR_EACH(file, &files)
        if (tests_outside_macro(*file, occurrences->new_name))
            refuse_rename(rename, arena_format(&occurrences->server->arena, "'%s' is the name of a macro in %s",
                                               occurrences->new_name, (*file)->name));
}

static void tell_doubts(const Rename *rename)
{
    const Occurrences *occurrences = &rename->occurrences;
    Server *server = occurrences->server;
    Text places = {0};
    for (uint32_t i = 0; i < rename->doubts.count && i < MOST_PLACES_SHOWN; i++)
        text_format(&server->arena, &places, "%s%s", i ? ", " : "", rename->doubts.items[i]);
    if (rename->doubts.count > MOST_PLACES_SHOWN)
        text_format(&server->arena, &places, " and %u more places", rename->doubts.count - MOST_PLACES_SHOWN);
    if (places.count)
        tell_user(server, "'%s' is left as it is in %s, where its meaning cannot be told", occurrences->name,
                  places.items);
    if (occurrences->has_untried_branches)
        tell_user(server, "there are too many conditionals to try them all: check that '%s' means nothing else in them",
                  occurrences->new_name);
    if (occurrences->is_known_outside)
        tell_user(server, "the application or another stage may find '%s' by its name: rename it there too",
                  occurrences->name);
    if (server->workspace->unfinished && !occurrences->is_local)
        tell_user(server, "'%s' has too many files to search them all, so some uses of '%s' may be left",
                  server->workspace->unfinished, occurrences->name);
}

/* The requests */

static Mention need_own_name(const Analysis *analysis)
{
    Mention mention;
    if (!find_mention(analysis, &mention))
        refuse(analysis->server, ERROR_CODE_REQUEST_FAILED, "there is no name here");
    FOR_EACH(later, &analysis->index->mentions)
        if (mention.kind == MENTION_MACRO && !mention.subject && later->kind == MENTION_MACRO &&
            later->name == mention.name)
            mention.subject = later->subject;
    bool is_entry_point =
        mention.kind == MENTION_FUNCTION &&
        (strcmp(mention.name->text, "main") == 0 || is_called_by_host(analysis->recipe.guess.host, mention.name->text));
    if (!declaration_in_file(analysis, &mention).begin || is_entry_point)
        refuse(analysis->server, ERROR_CODE_REQUEST_FAILED, "'%s' is not the shader's to rename", mention.name->text);
    return mention;
}

JsonValue *prepare_rename(Server *server, const JsonValue *parameters)
{
    const Analysis *analysis = analyze_position(server, parameters);
    Mention mention = need_own_name(analysis);
    return json_range(analysis, written_range(analysis, &mention));
}

/* Drivers differ on whether a function hides the built-in ones of its name, so trying it here would prove nothing. */
static void check_new_name(const Analysis *analysis, const Mention *mention, const char *text)
{
    const Name *name = intern(analysis->context, text);
    if (!is_identifier(text, name->length) || classify_word(analysis->context, name, analysis->cursor) ||
        has_prefix(text, "gl_") || has_prefix(text, "GL_") || strcmp(text, "defined") == 0)
        refuse(analysis->server, ERROR_CODE_INVALID_PARAMETERS, "'%s' cannot be a name", text);
    if (mention->kind == MENTION_FUNCTION && (name->word->function || strcmp(text, "main") == 0))
        refuse(analysis->server, ERROR_CODE_REQUEST_FAILED, "cannot rename '%s': '%s' already means something in GLSL",
               mention->name->text, text);
}

JsonValue *rename_symbol(Server *server, const JsonValue *parameters)
{
    const char *new_name = need_string(server, parameters, "newName");
    refresh_workspace(server);
    const Analysis *analysis = analyze_position(server, parameters);
    Mention mention = need_own_name(analysis);
    if (strcmp(new_name, mention.name->text) == 0)
        return json_pack("{changes: {}}");
    check_new_name(analysis, &mention, new_name);
    Rename rename = {find_occurrences(analysis, &mention, new_name), json_object()};
    if (rename.occurrences.obstacle)
        refuse_rename(&rename, rename.occurrences.obstacle);
    check_new_macro(&rename);
    edit_sites(&rename);
    FOR_EACH(file, &rename.occurrences.files)
        find_unresolved(&rename, *file);
    find_strangers(&rename);
    check_by_trying(&rename);
    tell_doubts(&rename);
    return json_pack("{changes: %p}", rename.changes);
}
