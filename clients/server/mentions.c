/* Where a name is declared and used. A header's names are looked for in every shader that includes it, and in every way
 * that the build compiles each, so a use that only one configuration reaches is found too. */
#include "clients/server/server.h"
#include "driver/command/arguments.h"
#include "sema/analyzer/analyzer.h"

Range written_range(const Analysis *analysis, const Mention *mention)
{
    const Expansion *expansion =
        mention->range.begin ? expansion_at(&analysis->context->sources, mention->range.begin) : NULL;
    Location begin = expansion ? expansion->spelling + (mention->range.begin - expansion->base) : mention->range.begin;
    if (!begin)
        return NO_RANGE;
    const Sheet *sheet = sheet_at(analysis, begin);
    uint32_t length = mention->name->length;
    bool is_written = mention->range.end - mention->range.begin == length &&
                      begin - sheet->source->base + length <= sheet->source->length &&
                      memcmp(text_at(sheet, begin), mention->name->text, length) == 0;
    return is_written ? (Range){begin, begin + length} : NO_RANGE;
}

Mention settle_mention(Mention mention)
{
    const Symbol *symbol = mention.subject;
    if (mention.kind != MENTION_SYMBOL || symbol->kind != SYMBOL_MEMBER)
        return mention;
    return (Mention){MENTION_MEMBER,         mention.range,    mention.name,
                     symbol->variable->type, mention.declares, symbol->member};
}

/* A cursor just after a name is on it. Where a word is both a macro and, once expanded, something else, the macro wins.
 */
bool find_mention(const Analysis *analysis, Mention *found)
{
    bool has_one = false;
    FOR_EACH(mention, &analysis->index->mentions) {
        Range range = written_range(analysis, mention);
        if (range.begin && range.begin <= analysis->cursor && analysis->cursor <= range.end &&
            (!has_one || (analysis->cursor < range.end && analysis->cursor == written_range(analysis, found).end))) {
            *found = settle_mention(*mention);
            has_one = true;
        }
    }
    return has_one;
}

/* NO_RANGE for what is built in. */
Range declared_range(const Mention *mention)
{
    const void *subject = mention->subject;
    if (!subject || (mention->kind != MENTION_MACRO && strncmp(mention->name->text, "gl_", strlen("gl_")) == 0))
        return NO_RANGE;
    switch (mention->kind) {
    case MENTION_MACRO:
        return ((const Macro *)subject)->range;
    case MENTION_SYMBOL:
        return ((const Symbol *)subject)->range;
    case MENTION_MEMBER:
        return ((const Type *)subject)->structure->members.items[mention->member].range;
    case MENTION_FUNCTION:
        return ((const Function *)subject)->range;
    default:
        return NO_RANGE;
    }
}

/* Where it is written, or else the use of the macro that made it. NO_RANGE unless that is in a file. */
static Range declaration_in_file(const Analysis *analysis, const Mention *mention)
{
    Range declared = declared_range(mention),
          written = written_range(analysis, &(Mention){.range = declared, .name = mention->name});
    Range range = written.begin ? written : declared;
    return range.begin && strcmp(sheet_at(analysis, range.begin)->source->path, PREAMBLE_PATH) != 0 ? range : NO_RANGE;
}

json_t *find_definition(Server *server, const json_t *parameters)
{
    const Analysis *analysis = analyze_position(server, parameters);
    Mention mention;
    if (!find_mention(analysis, &mention))
        return NULL;
    FOR_EACH(sheet, &analysis->sheets)
        if (mention.kind == MENTION_FILE && strcmp(sheet->source->path, mention.subject) == 0)
            return json_pack("[o]", json_location(analysis, (Range){sheet->source->base, sheet->source->base}));
    Range range = declaration_in_file(analysis, &mention);
    return range.begin ? json_pack("[o]", json_location(analysis, range)) : NULL;
}

typedef struct {
    Server *server;
    MentionKind kind;
    const char *name;
    json_t *sites; /* by file and offset: each an object with its 'uri', its 'range', and whether it 'declares' */
    const char *obstacle; /* why it cannot be renamed, or NULL */
    const char *new_name;
} Search;

static const char *site_of(const Analysis *analysis, Range range)
{
    const Sheet *sheet = sheet_at(analysis, range.begin);
    return json_string_value(json_text(analysis->server, arena_format(&analysis->server->arena, "%s:%u", sheet->key,
                                                                      range.begin - sheet->source->base)));
}

/* A macro is known by its name alone, so that '#ifndef X', '#define X' and '#undef X' go together. */
static MapKey identity_of(const Mention *mention)
{
    bool is_named = mention->kind == MENTION_MACRO || mention->kind == MENTION_BUILTIN;
    return (MapKey){is_named ? 0 : (uintptr_t)mention->subject, mention->member};
}

static bool is_candidate(const Search *search, const Mention *mention)
{
    return mention->kind == search->kind && mention->range.begin && strcmp(mention->name->text, search->name) == 0;
}

static void add_site(Search *search, const Analysis *analysis, const Mention *mention)
{
    Range range = written_range(analysis, mention);
    if (!range.begin)
        search->obstacle = "a macro pastes this name together with '##'";
    else if (strcmp(sheet_at(analysis, range.begin)->source->path, PREAMBLE_PATH) == 0)
        search->obstacle = "the build's flags name it";
    else if (mention->declares || !json_object_get(search->sites, site_of(analysis, range)))
        json_object_set_new(
            search->sites, site_of(analysis, range),
            json_pack("{s:o, s:b}", "location", json_location(analysis, range), "declares", mention->declares));
}

/* The new name must not be one that is in scope at a mention, nor that of another member of the struct, nor a macro's.
 */
static void check_clash(Search *search, const Analysis *analysis, const Mention *mention)
{
    const Name *name = intern(analysis->context, search->new_name);
    uint64_t order = reading_order(&analysis->context->sources, mention->range.begin);
    bool clashes = name->macro;
    if (mention->kind == MENTION_MEMBER)
        FOR_EACH(member, &((const Type *)mention->subject)->structure->members)
            clashes |= member->name == name;
    FOR_EACH(visible, &analysis->index->symbols)
        clashes |= visible->symbol->name == name && visible->symbol->kind != SYMBOL_ERROR &&
                   mention->kind != MENTION_MEMBER && order <= visible->until &&
                   (visible->from <= order || mention->declares);
    if (clashes)
        search->obstacle = arena_format(&search->server->arena, "'%s' already means something there", search->new_name);
}

/* Each analysis has its own objects, so the symbol is recognised by place: it is whatever this analysis resolves at a
 * site that an earlier one found. */
static void gather_sites(Search *search, const Analysis *analysis)
{
    Map wanted = {0};
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH(raw, &analysis->index->mentions) {
            Mention mention = settle_mention(*raw);
            if (!is_candidate(search, &mention))
                continue;
            Range range = pass == 0 ? written_range(analysis, &mention) : NO_RANGE;
            if (range.begin && json_object_get(search->sites, site_of(analysis, range)))
                map_store(analysis->context->arena, &wanted, identity_of(&mention), search);
            if (pass == 0 || !map_find(&wanted, identity_of(&mention)))
                continue;
            add_site(search, analysis, &mention);
            if (search->new_name)
                check_clash(search, analysis, &mention);
        }
}

static Search search_everywhere(Server *server, const Analysis *origin, const Mention *mention, const char *new_name)
{
    Search search = {server, mention->kind, mention->name->text, json_object(), NULL, new_name};
    add_site(&search, origin, mention);
    gather_sites(&search, origin);
    Range declared = declaration_in_file(origin, mention);
    const Sheet *home = declared.begin ? sheet_at(origin, declared.begin) : origin->sheet;
    bool is_in_header = home != origin->sheets.items;
    Recipes recipes = list_recipes(server, origin->sheets.items->source->path, is_in_header);
    FOR_EACH(recipe, &recipes) {
        if (!is_in_header && strcmp(recipe->key, home->key) != 0)
            continue;
        Analysis *other = analyze_recipe(server, recipe, home->key);
        if (other->sheet)
            gather_sites(&search, other);
        release_analysis(other);
    }
    return search;
}

json_t *find_references(Server *server, const json_t *parameters)
{
    const Analysis *analysis = analyze_position(server, parameters);
    Mention mention;
    if (!find_mention(analysis, &mention))
        return NULL;
    bool wants_declarations = !json_is_false(find_value(parameters, "context.includeDeclaration"));
    json_t *locations = json_array(), *sites = search_everywhere(server, analysis, &mention, NULL).sites, *site;
    const char *key;
    json_object_foreach(sites, key, site) if (wants_declarations || !json_is_true(find_value(site, "declares")))
        json_array_append(locations, json_object_get(site, "location"));
    return locations;
}

static Mention need_own_name(const Analysis *analysis)
{
    Mention mention;
    if (!find_mention(analysis, &mention))
        refuse(analysis->server, ERROR_CODE_REQUEST_FAILED, "there is no name here");
    FOR_EACH(later, &analysis->index->mentions)
        if (mention.kind == MENTION_MACRO && !mention.subject && later->kind == MENTION_MACRO &&
            later->name == mention.name)
            mention.subject = later->subject;
    if (!declaration_in_file(analysis, &mention).begin || strcmp(mention.name->text, "main") == 0)
        refuse(analysis->server, ERROR_CODE_REQUEST_FAILED, "'%s' is not the shader's to rename", mention.name->text);
    return mention;
}

json_t *prepare_rename(Server *server, const json_t *parameters)
{
    const Analysis *analysis = analyze_position(server, parameters);
    Mention mention = need_own_name(analysis);
    return json_range(analysis, written_range(analysis, &mention));
}

json_t *rename_symbol(Server *server, const json_t *parameters)
{
    const char *name = need_string(server, parameters, "newName"), *key;
    const Analysis *analysis = analyze_position(server, parameters);
    Mention mention = need_own_name(analysis);
    if (!is_identifier(name, strlen(name)) ||
        classify_word(analysis->context, intern(analysis->context, name), analysis->cursor) ||
        strncmp(name, "gl_", strlen("gl_")) == 0 || strncmp(name, "GL_", strlen("GL_")) == 0)
        refuse(server, ERROR_CODE_INVALID_PARAMETERS, "'%s' cannot be a name", name);
    Search search = search_everywhere(server, analysis, &mention, strcmp(name, mention.name->text) != 0 ? name : NULL);
    if (search.obstacle)
        refuse(server, ERROR_CODE_REQUEST_FAILED, "cannot rename '%s': %s", mention.name->text, search.obstacle);
    json_t *changes = json_object(), *site;
    json_object_foreach(search.sites, key, site)
    {
        const char *uri = need_string(server, site, "location.uri");
        if (!json_object_get(changes, uri))
            json_object_set_new(changes, uri, json_array());
        json_array_append_new(json_object_get(changes, uri),
                              json_pack("{s:O, s:s}", "range", find_value(site, "location.range"), "newText", name));
    }
    return json_pack("{s:o}", "changes", changes);
}
