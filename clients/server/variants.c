/* A variant is one way to compile a document: a shader that is or includes it, one of that shader's recipes, and a
 * guess at the rest. A document keeps its variant from one keystroke to the next, and the user may choose another. */
#include <stdlib.h>

#include "clients/server/guess/guess.h"

/* How many of the shaders that include a header are compiled, to choose one and to list them. */
enum { MOST_SHADERS_TRIED = 4, MOST_SHADERS_LISTED = 24 };

/* The shaders that include a file */

typedef struct {
    Server *server;
    WorkspaceFiles shaders, passed;
    Map is_shader, is_passed;
    uint32_t wanted;
} Ascent;

static bool is_whole_shader(Server *server, const WorkspaceFile *file)
{
    return file->survey.section_count || (file->survey.has_version && use_of(file, "main") & USE_GLOBAL) ||
           find_recipes(server, file).items->has_program;
}

static bool add_users_of_prelude(Ascent *ascent, const WorkspaceFile *prelude)
{
    Server *server = ascent->server;
    WorkspaceFiles files = may_be_prelude(server, prelude) ? list_shader_files(server) : (WorkspaceFiles){0};
    WorkspaceFiles tabs = list_other_tabs(server, prelude);
    bool has_user = false;
    FOR_EACH(tab, &tabs)
        has_user |= add_once(&server->arena, &ascent->shaders, &ascent->is_shader, *tab);
    FOR_EACH(file, &files) {
        if (*file == prelude || ascent->shaders.count >= ascent->wanted)
            continue;
        Recipes recipes = find_recipes(server, *file);
        FOR_EACH(recipe, &recipes)
            if (may_have_prelude(recipe, prelude) &&
                (recipe->has_program || !files_including_name(server, recipe->path).count))
                has_user |= add_once(&server->arena, &ascent->shaders, &ascent->is_shader, *file);
    }
    return has_user;
}

/* A file that nothing includes counts as a shader, whatever it looks like. */
static void ascend(Ascent *ascent, WorkspaceFile *file)
{
    Server *server = ascent->server;
    bool is_whole = is_whole_shader(server, file), is_included = false;
    if (!add_once(&server->arena, &ascent->passed, &ascent->is_passed, file))
        return;
    if (is_whole)
        add_once(&server->arena, &ascent->shaders, &ascent->is_shader, file);
    WorkspaceFiles includers =
        ascent->shaders.count < ascent->wanted ? list_includers(server, file) : (WorkspaceFiles){0};
    FOR_EACH(includer, &includers)
        if (ascent->shaders.count < ascent->wanted && may_include(server, *includer, file)) {
            is_included = true;
            ascend(ascent, *includer);
        }
    if (!is_whole && !add_users_of_prelude(ascent, file) && !is_included)
        add_once(&server->arena, &ascent->shaders, &ascent->is_shader, file);
}

WorkspaceFiles list_shaders_with(Server *server, WorkspaceFile *file, uint32_t wanted)
{
    Ascent ascent = {server, .wanted = wanted};
    ascend(&ascent, file);
    if (!ascent.shaders.count) /* the includes go round in a circle */
        PUSH(&server->arena, &ascent.shaders, file);
    return ascent.shaders;
}

static WorkspaceFiles list_contexts(Server *server, WorkspaceFile *file, uint32_t wanted)
{
    const char *folder = folder_above(&server->arena, file->path);
    if (is_whole_shader(server, file))
        return list_shaders_with(server, file, 1);
    if (folder && !need_workspace(server)->folders.count && !file->survey.has_version)
        cover_folder(server, folder_above(&server->arena, folder)); /* a header's users are often in the next folder */
    return list_shaders_with(server, file, wanted);
}

/* Choosing */

/* Lower is better. A header that had to be forced in is seen in a way that no build may have. */
static uint32_t rank_as_context(Analysis *analysis)
{
    if (!analysis->sheet)
        return UINT32_MAX;
    const Assessment *assessment = assess_errors(analysis);
    uint32_t rank = analysis->recipe.guess.macros && !analysis->recipe.guess.assumes_macros;
    FOR_EACH(error, &assessment->mistakes)
        rank += range_in_document(analysis, *error).begin ? 2 : 0;
    return rank;
}

Analysis *analyze_file(Server *server, const char *path)
{
    WorkspaceFile *file = file_at(server, path);
    WorkspaceFiles shaders = list_contexts(server, file, MOST_SHADERS_TRIED);
    Analysis *best = NULL;
    FOR_EACH(shader, &shaders) {
        Recipes recipes = find_recipes(server, *shader);
        for (uint32_t i = 0; i < (*shader == file ? 1 : recipes.count) && i < MOST_SHADERS_LISTED; i++) {
            if (best && !rank_as_context(best))
                return best;
            Analysis *other = analyze_by_search(server, &recipes.items[i], file->key);
            bool is_better = !best || (rank_as_context(other) < rank_as_context(best) &&
                                       !(best->sheet && hides_a_mistake(best, other)));
            if (best)
                release_analysis(is_better ? best : other);
            best = is_better ? other : best;
        }
    }
    return best && best->sheet ? best : analyze_by_search(server, find_recipes(server, file).items, file->key);
}

void forget_variant(Document *document)
{
    free(document->variant.macros);
    document->variant = (Variant){0};
}

static uint32_t ordinal_of(Server *server, const Recipe *recipe)
{
    Recipes recipes = find_recipes(server, file_at(server, recipe->path));
    uint32_t ordinal = recipes.count - 1;
    while (ordinal && (recipes.items[ordinal].words != recipe->words || recipes.items[ordinal].line != recipe->line ||
                       recipes.items[ordinal].section != recipe->section))
        ordinal--;
    return ordinal;
}

static void keep_variant(Document *document, Analysis *analysis, bool is_chosen)
{
    Server *server = analysis->server;
    const Recipe *recipe = &analysis->recipe;
    const char *macros = recipe->guess.macros;
    Variant variant = {file_at(server, recipe->path),
                       ordinal_of(server, recipe),
                       recipe->guess,
                       macros ? copy_string(server, macros, strlen(macros)) : NULL,
                       hash_clues(analysis),
                       files_including_name(server, document->path).count,
                       assess_errors(analysis)->penalty,
                       is_chosen};
    forget_variant(document);
    document->variant = variant;
}

/* A file that was taken alone may have gained an includer, and a header may have become a shader. */
static bool needs_other_shader(Server *server, const Document *document)
{
    const Variant *variant = &document->variant;
    const WorkspaceFile *file = file_at(server, document->path);
    return variant->shader == file ? variant->includers != files_including_name(server, file->path).count
                                   : is_whole_shader(server, file);
}

/* The guess is made again if its clues have changed, and goes on from where it was if there are more errors. NULL if
 * the shader or its recipe no longer fits. */
static Analysis *analyze_kept_variant(Server *server, const Document *document)
{
    const Variant *variant = &document->variant;
    Recipes recipes = variant->shader ? find_recipes(server, variant->shader) : (Recipes){0};
    if (variant->ordinal >= recipes.count || (!variant->is_chosen && needs_other_shader(server, document)))
        return NULL;
    Recipe recipe = recipes.items[variant->ordinal];
    recipe.guess = variant->guess;
    recipe.guess.macros = variant->macros ? arena_format(&server->arena, "%s", variant->macros) : NULL;
    Analysis *analysis = analyze_recipe(server, &recipe, document->key);
    if (analysis->sheet && !variant->is_chosen && variant->clues != hash_clues(analysis)) {
        release_analysis(analysis);
        analysis = analyze_by_search(server, &recipes.items[variant->ordinal], document->key);
    } else if (analysis->sheet && !variant->is_chosen && assess_errors(analysis)->penalty > variant->penalty) {
        analysis = improve_guess(analysis);
    }
    return analysis->sheet ? analysis : NULL;
}

Analysis *analyze_document(Server *server, Document *document)
{
    Analysis *analysis = analyze_kept_variant(server, document);
    bool is_chosen = analysis && document->variant.is_chosen;
    analysis = analysis ? analysis : analyze_file(server, document->path);
    if (!analysis->sheet)
        refuse(server, ERROR_CODE_REQUEST_FAILED, "%s",
               analysis->context ? analysis->job.result.log : "cannot read the shader");
    keep_variant(document, analysis, is_chosen);
    return analysis;
}

Analysis *analyze_section(Server *server, Document *document, uint32_t section)
{
    const WorkspaceFile *file = file_at(server, document->path);
    Analysis *analysis = analyze_document(server, document);
    Recipes recipes = find_recipes(server, file);
    if (section == analysis->recipe.section || section >= recipes.count || recipes.items[section].section != section)
        return analysis;
    Analysis *other = analyze_by_search(server, &recipes.items[section], file->key);
    return other->sheet ? (assess_errors(other), other) : analysis;
}

/* The requests */

typedef struct {
    Server *server;
    const char *key;
    Recipes recipes;
    JsonValue *descriptions;
} Listing;

static const char *name_rules(const Analysis *analysis)
{
    const Context *context = analysis->context;
    const Options *options = &context->options;
    if (analysis->recipe.guess.host)
        return host_name(analysis->recipe.guess.host);
    if (options->without_spirv)
        return !is_es(context)           ? "OpenGL"
               : context->version == 100 ? "WebGL"
               : context->version == 300 ? "WebGL 2"
                                         : "OpenGL ES";
    return options->client == CLIENT_OPENGL
               ? "OpenGL with SPIR-V"
               : arena_format(&analysis->server->arena, "Vulkan 1.%u", options->vulkan_version % 10);
}

static JsonValue *describe_variant(const Analysis *analysis)
{
    Server *server = analysis->server;
    const Recipe *recipe = &analysis->recipe;
    const char *stage = stage_suffix(analysis->context->stage ? analysis->context->stage : recipe->guess.stage);
    JsonValue *flags = json_array();
    Text label = {0};
    text_format(&server->arena, &label, "%s: %s, %s", base_name(recipe->path), name_rules(analysis), stage);
    if (recipe->guess.rules)
        json_append(flags, json_string(rules_rows[recipe->guess.rules].flag));
    FOR_EACH(flag, &analysis->flags) {
        json_append(flags, json_string(*flag));
        if (has_prefix(*flag, "-D") || has_prefix(*flag, "-U"))
            text_format(&server->arena, &label, " %s", *flag);
    }
    return json_pack("{label: %s, rules: %s, stage: %s, flags: %p, origin: %s, shader: %s}", label.items,
                     name_rules(analysis), stage, flags, recipe->origin ? recipe->origin : "guessed",
                     uri_of_path(&server->arena, recipe->path));
}

/* Returns its index, or -1 if it does not have the document. */
static int list_variant(Listing *listing, const Analysis *analysis)
{
    if (!analysis->sheet)
        return -1;
    JsonValue *description = describe_variant(analysis);
    for (uint32_t i = 0; i < listing->recipes.count; i++)
        if (json_equal(json_array_get(listing->descriptions, i), description))
            return (int)i;
    json_append(listing->descriptions, description);
    PUSH(&listing->server->arena, &listing->recipes, analysis->recipe);
    return (int)listing->recipes.count - 1;
}

static void list_and_release(Listing *listing, Analysis *analysis)
{
    list_variant(listing, analysis);
    release_analysis(analysis);
}

static void list_guess(Listing *listing, Recipe recipe, Guess guess)
{
    recipe.guess = guess;
    list_and_release(listing, analyze_recipe(listing->server, &recipe, listing->key));
}

/* Each differs from the best guess in its rules, its stage, or the branch that has 'main'. */
static void list_other_guesses(Listing *listing, const Analysis *best)
{
    Server *server = listing->server;
    Clues clues = gather_clues(best);
    Guess guess = best->recipe.guess;
    for (const uint8_t *rules = clues.rules; *rules; rules++)
        list_guess(listing, best->recipe, (guess.rules = *rules, guess));
    guess = best->recipe.guess;
    for (const uint8_t *stage = clues.stages; *stage; stage++)
        list_guess(listing, best->recipe, (guess.stage = *stage, guess));
    Recipe plain = best->recipe;
    plain.guess.macros = NULL;
    Analysis *unforced = analyze_recipe(server, &plain, listing->key);
    LocationList mains = unforced->context ? find_skipped_declarations(unforced, "main", 0) : (LocationList){0};
    FOR_EACH(place, &mains)
        if (!plain.is_complete && (plain.guess.macros = macros_to_reach(unforced, *place, false)))
            list_and_release(listing, analyze_by_search(server, &plain, listing->key));
    release_analysis(unforced);
}

/* The list does not depend on the user's choice, so that an index keeps its meaning. */
static Listing list_all_variants(Server *server, const Document *document)
{
    Listing listing = {server, document->key, .descriptions = json_array()};
    Analysis *best = analyze_file(server, document->path);
    list_variant(&listing, best);
    WorkspaceFiles shaders = list_contexts(server, file_at(server, document->path), MOST_SHADERS_LISTED);
    FOR_EACH(shader, &shaders) {
        Recipes recipes = find_recipes(server, *shader);
        FOR_EACH(recipe, &recipes)
            list_and_release(&listing, analyze_by_search(server, recipe, document->key));
    }
    if (best->sheet)
        list_other_guesses(&listing, best);
    return listing;
}

/* For a status bar, which asks often: listing the others would compile each of them. */
JsonValue *show_variant(Server *server, const JsonValue *parameters)
{
    return describe_variant(analyze_document(server, need_document(server, parameters)));
}

JsonValue *list_variants(Server *server, const JsonValue *parameters)
{
    Document *document = need_document(server, parameters);
    Listing listing = list_all_variants(server, document);
    int current = list_variant(&listing, analyze_document(server, document));
    return json_pack("{current: %d, variants: %p}", current, listing.descriptions);
}

JsonValue *select_variant(Server *server, const JsonValue *parameters)
{
    Document *document = need_document(server, parameters);
    if (json_is(find_value(parameters, "index"), JSON_NULL)) {
        forget_variant(document);
    } else {
        size_t index = need_number(server, parameters, "index");
        Listing listing = list_all_variants(server, document);
        list_variant(&listing, analyze_document(server, document));
        if (index >= listing.recipes.count)
            refuse(server, ERROR_CODE_INVALID_PARAMETERS, "the document has %u variants", listing.recipes.count);
        keep_variant(document, analyze_recipe(server, &listing.recipes.items[index], document->key), true);
    }
    publish_diagnostics(server, document);
    return NULL;
}
