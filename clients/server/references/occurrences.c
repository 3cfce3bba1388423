#include "clients/server/references/references.h"
#include "sema/analyzer/analyzer.h"

/* These keep the search linear: for how many shaders one piece of skipped text is compiled, how many more compilations
 * one shader gets, and how many sets of macros build on each other. */
enum { MOST_ATTEMPTS = 8, MOST_BRANCHES = 256, DEEPEST_BRANCH = 4 };

/* Sites */

static NameSite *representative(NameSite *site)
{
    for (; site->parent; site = site->parent)
        if (site->parent->parent)
            site->parent = site->parent->parent;
    return site;
}

void join_sites(NameSite *first, NameSite *second)
{
    first = representative(first), second = representative(second);
    if (first != second)
        second->parent = first;
}

bool belongs(const Occurrences *occurrences, NameSite *site)
{
    return representative(site) == representative(occurrences->origin);
}

NameSite *site_at(const Occurrences *occurrences, const WorkspaceFile *file, uint32_t offset)
{
    return map_find(&occurrences->by_place, (MapKey){(uintptr_t)file, offset});
}

static NameSite *enter_site(Occurrences *occurrences, WorkspaceFile *file, uint32_t offset)
{
    Arena *arena = &occurrences->server->arena;
    NameSite *site = site_at(occurrences, file, offset);
    if (!site) {
        site = arena_copy(arena, &(NameSite){NULL, file, offset}, sizeof *site);
        map_store(arena, &occurrences->by_place, (MapKey){(uintptr_t)file, offset}, site);
        PUSH(arena, &occurrences->sites, site);
    }
    return site;
}

NameSite *labelled_site(Occurrences *occurrences, const char *label)
{
    return enter_site(occurrences, NULL,
                      intern_name(&occurrences->server->arena, &occurrences->labels, label, strlen(label))->id);
}

static NameSite *blocked_site(Occurrences *occurrences, const char *obstacle)
{
    NameSite *site =
        labelled_site(occurrences, arena_format(&occurrences->server->arena, "%u", occurrences->sites.count));
    site->obstacle = obstacle;
    return site;
}

static bool is_guessed_macro(const Analysis *analysis, const char *name)
{
    FOR_EACH_LISTED(flag, &analysis->server->arena, analysis->recipe.guess.macros)
        if (strcmp(macro_of_flag(&analysis->server->arena, flag), name) == 0)
            return true;
    return false;
}

static NameSite *site_of_mention(Occurrences *occurrences, const Analysis *analysis, const Mention *mention)
{
    Range range = written_range(analysis, mention);
    if (!range.begin)
        return blocked_site(occurrences, "a macro pastes this name together with '##'");
    const Sheet *sheet = sheet_at(analysis, range.begin);
    if (strcmp(sheet->source->path, PREAMBLE_PATH) == 0)
        return blocked_site(occurrences, is_guessed_macro(analysis, occurrences->name)
                                             ? NULL
                                             : "the build's flags or the host name it");
    NameSite *site = enter_site(occurrences, file_of_sheet(analysis, sheet), range.begin - sheet->source->base);
    site->location = site->location ? site->location : json_location(analysis, range);
    site->declares |= mention->declares;
    if (occurrences->kind != MENTION_BUILTIN && (mention->kind == MENTION_BUILTIN || mention->kind == MENTION_SWIZZLE))
        site->obstacle = "a macro uses it where it is also a built-in function or a swizzle";
    return site;
}

/* A macro is known by its name alone, so that '#ifndef X', '#define X' and '#undef X' go together. */
static MapKey identity_of(const Mention *mention)
{
    bool is_named = mention->kind == MENTION_MACRO || mention->kind == MENTION_BUILTIN;
    return is_named ? (MapKey){0, mention->kind} : (MapKey){(uintptr_t)mention->subject, mention->member};
}

static void gather_sites(Occurrences *occurrences, const Analysis *analysis)
{
    Context *context = analysis->context;
    const Name *name = intern(context, occurrences->name),
               *new_name = occurrences->new_name ? intern(context, occurrences->new_name) : NULL;
    Map firsts = {0};
    FOR_EACH(raw, &analysis->index->mentions) {
        if (!raw->range.begin || (raw->name != name && raw->name != new_name))
            continue;
        Mention mention = settle_mention(*raw);
        if (mention.name == new_name) {
            if (mention.kind == MENTION_MACRO)
                occurrences->obstacle =
                    arena_format(&analysis->server->arena, "'%s' is the name of a macro", new_name->text);
            note_linked_name(occurrences, analysis, &mention);
            continue;
        }
        NameSite *site = site_of_mention(occurrences, analysis, &mention),
                 *first = map_find(&firsts, identity_of(&mention));
        if (first) {
            join_sites(first, site);
        } else {
            map_store(context->arena, &firsts, identity_of(&mention), site);
            link_site(occurrences, analysis, &mention, site);
        }
    }
}

/* Compilations */

static bool spells_name(const WorkspaceFile *file, const void *name)
{
    return spells(file, name);
}

/* Where skipped text has the name, or includes a file that has it and has not been read. */
static LocationList find_skipped_uses(const Occurrences *occurrences, const Analysis *analysis, const char *name)
{
    LocationList found = {0};
    FOR_EACH(range, &analysis->context->sources.skipped) {
        const Sheet *sheet = sheet_at(analysis, range->begin);
        if (strcmp(sheet->key, PREAMBLE_PATH) == 0 || !spells(file_of_sheet(analysis, sheet), name))
            continue;
        Tokenizer tokenizer = start_tokenizer(text_at(sheet, range->begin), range->end - range->begin);
        bool may_be_member = occurrences->kind == MENTION_MEMBER || occurrences->kind == MENTION_MACRO;
        for (RawToken token, previous = {0}; (token = next_raw_token(&tokenizer)).kind; previous = token)
            if (token.kind == RAW_WORD && is_raw(token, name) && (may_be_member || !is_raw(previous, ".")))
                PUSH(&analysis->server->arena, &found, location_of_text(sheet, token.text));
    }
    add_skipped_includes(analysis, &found, spells_name, name);
    return found;
}

/* The sets of macros that one shader has been compiled with. */
typedef struct {
    Occurrences *occurrences;
    Strings tried;
} Exploration;

static bool is_new_branch(Exploration *exploration, const char *macros)
{
    FOR_EACH(tried, &exploration->tried)
        if (strcmp(*tried, macros) == 0)
            return false;
    PUSH(&exploration->occurrences->server->arena, &exploration->tried, macros);
    return true;
}

/* A place with the old name needs to be compiled by only a few of the shaders that skip it. */
static bool count_attempt(Occurrences *occurrences, WorkspaceFile *file, uint32_t offset)
{
    Arena *arena = &occurrences->server->arena;
    MapKey key = {(uintptr_t)file, offset};
    uint32_t *attempts = map_find(&occurrences->attempts, key);
    if (!attempts)
        map_store(arena, &occurrences->attempts, key, attempts = NEW(arena, uint32_t));
    return ++*attempts <= MOST_ATTEMPTS;
}

static void explore(Exploration *exploration, const Analysis *analysis, int depth);

static void explore_places(Exploration *exploration, const Analysis *analysis, const char *name, int depth)
{
    Occurrences *occurrences = exploration->occurrences;
    LocationList places = find_skipped_uses(occurrences, analysis, name);
    FOR_EACH(place, &places) {
        const Sheet *sheet = sheet_at(analysis, *place);
        WorkspaceFile *file = file_of_sheet(analysis, sheet);
        uint32_t offset = *place - sheet->source->base;
        bool is_old = name == occurrences->name;
        if (is_old && depth && site_at(occurrences, file, offset))
            continue;
        Recipe recipe = analysis->recipe;
        recipe.guess.macros = macros_to_reach(analysis, *place, true);
        if (!recipe.guess.macros || !is_new_branch(exploration, recipe.guess.macros) ||
            (is_old && !count_attempt(occurrences, file, offset)))
            continue;
        if (exploration->tried.count > MOST_BRANCHES) {
            occurrences->has_untried_branches = true;
            return;
        }
        Analysis *branch = analyze_recipe(occurrences->server, &recipe, recipe.key);
        explore(exploration, branch, depth + 1);
        release_analysis(branch);
    }
}

/* The new name is sought in skipped text too, because a declaration there may capture a use. */
static void explore(Exploration *exploration, const Analysis *analysis, int depth)
{
    Occurrences *occurrences = exploration->occurrences;
    Server *server = occurrences->server;
    if (!analysis->context)
        return;
    gather_sites(occurrences, analysis);
    FOR_EACH(sheet, &analysis->sheets)
        if (strcmp(sheet->source->path, PREAMBLE_PATH) != 0)
            add_once(&server->arena, &occurrences->files, &occurrences->is_read, file_of_sheet(analysis, sheet));
    if (occurrences->new_name)
        PUSH(&server->arena, &occurrences->trials, (Trial){analysis->recipe, hash_meaning(occurrences, analysis)});
    if (depth == DEEPEST_BRANCH)
        return;
    explore_places(exploration, analysis, occurrences->name, depth);
    if (occurrences->new_name)
        explore_places(exploration, analysis, occurrences->new_name, depth);
}

void search_recipe(Occurrences *occurrences, const Recipe *recipe)
{
    Analysis *analysis = analyze_by_search(occurrences->server, recipe, recipe->key);
    Recipe plain = analysis->recipe;
    explore(&(Exploration){occurrences}, analysis, 0);
    release_analysis(analysis);
    if (!plain.guess.macros)
        return;
    plain.guess.macros = NULL; /* the guessed macros would keep the other branches out of reach */
    analysis = analyze_recipe(occurrences->server, &plain, plain.key);
    explore(&(Exploration){occurrences}, analysis, 0);
    release_analysis(analysis);
}

static bool is_new(Occurrences *occurrences, Map *seen, const void *thing)
{
    bool is_known = map_find(seen, (MapKey){(uintptr_t)thing, 0});
    map_store(&occurrences->server->arena, seen, (MapKey){(uintptr_t)thing, 0}, occurrences);
    return !is_known;
}

void search_shaders_with(Occurrences *occurrences, WorkspaceFile *file)
{
    Server *server = occurrences->server;
    WorkspaceFiles shaders = is_new(occurrences, &occurrences->is_searched, file)
                                 ? list_shaders_with(server, file, UINT32_MAX)
                                 : (WorkspaceFiles){0};
    FOR_EACH(shader, &shaders) {
        Recipes recipes =
            is_new(occurrences, &occurrences->is_compiled, *shader) ? find_recipes(server, *shader) : (Recipes){0};
        FOR_EACH(recipe, &recipes)
            search_recipe(occurrences, recipe);
    }
}

static bool is_local(const Mention *mention)
{
    return mention->kind == MENTION_SYMBOL && ((const Symbol *)mention->subject)->depth > 1;
}

Occurrences find_occurrences(const Analysis *origin, const Mention *mention, const char *new_name)
{
    Occurrences occurrences = {origin->server, mention->name->text, new_name,
                               mention->kind,  is_local(mention),   is_found_by_name(origin, mention)};
    occurrences.origin = site_of_mention(&occurrences, origin, mention);
    explore(&(Exploration){&occurrences}, origin, 0);
    for (uint32_t known = 0; known < occurrences.sites.count + occurrences.is_searched.count;) {
        known = occurrences.sites.count + occurrences.is_searched.count;
        for (uint32_t i = 0; i < occurrences.sites.count; i++) {
            NameSite *site = occurrences.sites.items[i];
            if (site->file && belongs(&occurrences, site))
                search_shaders_with(&occurrences, site->file);
            else if (site->link && belongs(&occurrences, site) && is_new(&occurrences, &occurrences.is_searched, site))
                follow_link(&occurrences, site->link);
        }
    }
    return occurrences;
}

JsonValue *find_references(Server *server, const JsonValue *parameters)
{
    if (!server->watches_files)
        refresh_workspace(server);
    const Analysis *analysis = analyze_position(server, parameters);
    Mention mention;
    if (!find_mention(analysis, &mention))
        return NULL;
    bool wants_declarations = !json_is(find_value(parameters, "context.includeDeclaration"), JSON_FALSE);
    Occurrences occurrences = find_occurrences(analysis, &mention, NULL);
    JsonValue *locations = json_array();
    FOR_EACH(site, &occurrences.sites)
        if ((*site)->file && belongs(&occurrences, *site) && (wants_declarations || !(*site)->declares))
            json_append(locations, (*site)->location);
    return locations;
}
