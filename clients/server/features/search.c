/* Workspace symbols. Nothing is compiled: a file's global names are told from its tokens, in every branch of an #if.
 * They are listed at the first search, and kept with the file's survey until the file changes. */
#include "clients/server/features/features.h"
#include "clients/server/features/text.h"
#include "clients/server/workspace/tokens.h"
#include "clients/server/workspace/workspace.h"

enum { MOST_RESULTS = 500, DEEPEST_PARAMETER = 8 };

typedef struct {
    uint32_t name, container; /* offsets in the names; the first is empty */
    uint32_t line, character;
    OutlineKind kind;
} GlobalName;

/* One block from malloc: the names follow the items, each with its NUL. */
struct GlobalNames {
    uint32_t count;
    GlobalName items[];
};

typedef struct {
    Arena *arena;
    Ruler ruler;
    VECTOR(GlobalName) found;
    Text names;
    uint32_t container; /* the latest struct or block */
} Lister;

/* `rest` begins at the '(' after the name. A prototype or the use of a macro has no body. */
static bool has_body(Tokenizer rest)
{
    RawToken token;
    next_raw_token(&rest);
    for (uint32_t depth = 1; depth && (token = next_raw_token(&rest)).kind;) {
        if (is_raw(token, ";") || is_raw(token, "{") || depth > DEEPEST_PARAMETER)
            return false;
        depth += (uint32_t)is_raw(token, "(") - is_raw(token, ")");
    }
    token = next_raw_token(&rest);
    return is_raw(token, "{") || is_raw(token, "[");
}

/* A type may look like a declarator, as in 'uniform Light sun', so the next token decides. */
static OutlineKind kind_of_declarator(const Declarators *state, RawToken name, Tokenizer rest, bool is_constant)
{
    RawToken next = peek_raw_token(rest);
    const Word *word = find_word(name.text, name.length);
    if (state->in_directive)
        return name.kind == RAW_WORD ? OUTLINE_CONSTANT : OUTLINE_NOTHING;
    if (word && (word->keyword || word->variable))
        return OUTLINE_NOTHING;
    if (is_raw(next, "("))
        return has_body(rest) ? OUTLINE_FUNCTION : OUTLINE_NOTHING;
    if (is_raw(next, "{"))
        return OUTLINE_STRUCT;
    if (!is_raw(next, ";") && !is_raw(next, ",") && !is_raw(next, "=") && !is_raw(next, "["))
        return OUTLINE_NOTHING;
    return state->braces ? OUTLINE_FIELD : is_constant ? OUTLINE_CONSTANT : OUTLINE_VARIABLE;
}

static void add_name(Lister *lister, RawToken name, OutlineKind kind)
{
    Ruler *ruler = &lister->ruler;
    advance_ruler(ruler, (size_t)(name.text - ruler->text));
    PUSH(lister->arena, &lister->found,
         (GlobalName){lister->names.count, kind == OUTLINE_FIELD ? lister->container : 0, (uint32_t)ruler->line,
                      (uint32_t)ruler->character, kind});
    lister->container = kind == OUTLINE_STRUCT ? lister->names.count : lister->container;
    text_append(lister->arena, &lister->names, name.text, name.length);
    text_append(lister->arena, &lister->names, "", 1);
}

static void list_names(Lister *lister, const char *text, bool is_open)
{
    Tokenizer tokenizer = start_tokenizer(text, strlen(text));
    Declarators state = {0};
    bool is_constant = false;
    /* An editor that opens the file will hide its byte order mark. */
    lister->ruler.text = is_open ? text : tokenizer.next;
    for (RawToken token; (token = next_raw_token(&tokenizer)).kind;) {
        is_constant = is_raw(token, "const") || (is_constant && !is_raw(token, ";") && !is_raw(token, "}"));
        OutlineKind kind = track_declarators(&state, token) == DECLARES_GLOBAL
                               ? kind_of_declarator(&state, token, tokenizer, is_constant)
                               : OUTLINE_NOTHING;
        if (kind)
            add_name(lister, token, kind);
    }
}

static const struct GlobalNames *need_names(Server *server, WorkspaceFile *file)
{
    if (file->survey.global_names)
        return file->survey.global_names;
    Arena scratch = new_arena();
    scratch.escape = server->arena.escape;
    Lister lister = {&scratch, {server->encoding}};
    File read;
    text_append(&scratch, &lister.names, "", 1);
    if (file->survey.words && !read_source(server, &scratch, file->path, &read))
        list_names(&lister, read.text.items, document_with_key(server, file->key));
    struct GlobalNames *names =
        allocate_lasting(server, sizeof *names + lister.found.count * sizeof(GlobalName) + lister.names.count);
    FOR_EACH(name, &lister.found)
        names->items[names->count++] = *name;
    memcpy(names->items + names->count, lister.names.items, lister.names.count);
    arena_release(&scratch);
    return file->survey.global_names = names;
}

typedef enum { RANK_WHOLE, RANK_PREFIX, RANK_RUN, RANK_SCATTERED, RANK_NONE } Rank;

static int fold_case(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static bool begins_with(const char *name, const char *query)
{
    for (; *query && fold_case(*name) == *query; query++)
        name++;
    return !*query;
}

/* The query is in lower case, and its characters must come in order. */
static Rank rank_name(const char *name, const char *query)
{
    const char *wanted = query;
    for (const char *next = name; *next && *wanted; next++)
        wanted += fold_case(*next) == *wanted;
    if (*wanted)
        return RANK_NONE;
    if (begins_with(name, query))
        return name[wanted - query] ? RANK_PREFIX : RANK_WHOLE;
    while (*++name)
        if (begins_with(name, query))
            return RANK_RUN;
    return RANK_SCATTERED;
}

typedef struct {
    const WorkspaceFile *file;
    const GlobalName *name;
    const char *names;
} Hit;

static JsonValue *json_hit(Server *server, const Hit *hit)
{
    const Document *document = document_with_key(server, hit->file->key);
    const GlobalName *name = hit->name;
    const char *text = hit->names + name->name;
    JsonValue *range = json_pack("{start: {line: %u, character: %u}, end: {line: %u, character: %zu}}", name->line,
                                 name->character, name->line, name->character + strlen(text));
    return json_pack("{name: %s, kind: %d, containerName: %s, location: {uri: %s, range: %p}}", text, name->kind,
                     name->container ? hit->names + name->container : NULL,
                     document ? document->uri : uri_of_path(&server->arena, hit->file->path), range);
}

/* Only the best matches are returned. The editor asks again as the query grows. */
JsonValue *find_workspace_symbols(Server *server, const JsonValue *parameters)
{
    const char *query = lower_case(&server->arena, need_string(server, parameters, "query"));
    VECTOR(Hit) hits[RANK_NONE] = {0};
    WorkspaceFiles files = list_shader_files(server);
    FOR_EACH(file, &files) {
        const struct GlobalNames *globals = need_names(server, *file);
        const char *names = (const char *)(globals->items + globals->count);
        for (const GlobalName *name = globals->items; name < globals->items + globals->count; name++) {
            Rank rank = rank_name(names + name->name, query);
            if (rank != RANK_NONE && hits[rank].count < MOST_RESULTS)
                PUSH(&server->arena, &hits[rank], (Hit){*file, name, names});
        }
    }
    JsonValue *list = json_array();
    for (Rank rank = 0; rank < RANK_NONE; rank++)
        FOR_EACH(hit, &hits[rank])
            if (json_array_size(list) < MOST_RESULTS)
                json_append(list, json_hit(server, hit));
    return list;
}
