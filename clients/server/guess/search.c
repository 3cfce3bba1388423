/* The search for the guess with the fewest errors. Each step changes one thing, and is kept only if it helps. */
#include "clients/server/guess/guess.h"
#include "sema/analyzer/analyzer.h"

/* A search must not hold up the editor, however wrong the shader is. */
enum { MOST_TRIALS = 24, MOST_TRIALS_FOR_A_NAME = 2, MOST_NESTED_INCLUDES = 8 };

typedef struct {
    Analysis *best;
    const char *key; /* of the file that is asked about */
    Clues clues;
    int trials;
    Strings tried_macros;
} Search;

static Analysis *analyze_guess(Search *search, Guess guess)
{
    Recipe recipe = search->best->recipe;
    recipe.guess = guess;
    search->trials++;
    return analyze_recipe(search->best->server, &recipe, search->key);
}

static void keep(Search *search, Analysis *better)
{
    release_analysis(search->best);
    search->best = better;
}

static bool is_declared_anywhere(Server *server, const char *name)
{
    WorkspaceFiles files = files_spelling(server, name);
    return use_among(&files, name) & USE_DECLARED || find_word(name, strlen(name)) != words;
}

bool hides_a_mistake(Analysis *old, const Analysis *trial)
{
    const Assessment *assessment = assess_errors(old);
    FOR_EACH(error, &assessment->mistakes) {
        ErrorCause cause = (*error)->cause;
        Location location = file_location(&old->context->sources, (*error)->range.begin);
        if (sheet_at(old, location) == old->sheet &&
            skipped_range_at(trial, trial->sheet->source->base + (location - old->sheet->source->base)) &&
            (cause == CAUSE_SYNTAX || ((cause == CAUSE_UNDECLARED || cause == CAUSE_NO_MEMBER) &&
                                       !is_declared_anywhere(old->server, (*error)->subject))))
            return true;
    }
    return false;
}

static bool try_guess(Search *search, Guess guess)
{
    if (search->trials >= MOST_TRIALS)
        return false;
    Analysis *trial = analyze_guess(search, guess);
    bool is_better = trial->sheet && assess_errors(trial)->penalty < assess_errors(search->best)->penalty &&
                     !hides_a_mistake(search->best, trial);
    if (is_better)
        keep(search, trial);
    else
        release_analysis(trial);
    return is_better;
}

static bool try_macros(Search *search, const char *macros)
{
    FOR_EACH(tried, &search->tried_macros)
        if (macros && strcmp(*tried, macros) == 0)
            return false;
    if (!macros)
        return false;
    PUSH(&search->best->server->arena, &search->tried_macros, macros);
    Guess guess = search->best->recipe.guess;
    guess.macros = macros;
    guess.assumes_macros = true;
    return try_guess(search, guess);
}

static bool try_to_declare(Search *search, const char *name, Location use)
{
    LocationList places = find_skipped_declarations(search->best, name, use);
    int last_trial = search->trials + MOST_TRIALS_FOR_A_NAME;
    FOR_EACH(place, &places)
        if (search->trials < last_trial && try_macros(search, macros_to_reach(search->best, *place, false)))
            return true;
    return false;
}

/* A header that is shared with C includes files of C in the branch that is not for GLSL. */
static bool marks_wrong_branch(const Analysis *analysis, const Diagnostic *error)
{
    return error->cause == CAUSE_ERROR_DIRECTIVE ||
           (error->cause == CAUSE_MISSING_INCLUDE && !has_glsl_suffix(&analysis->server->arena, error->subject)) ||
           (error->cause == CAUSE_REDEFINED_MACRO && !is_accepted_by_host(analysis, error));
}

/* A missing declaration is the surer lead, so those come first. */
static bool try_other_macros(Search *search)
{
    const Analysis *best = search->best;
    FOR_EACH(error, &best->context->diagnostics) {
        bool is_missing = error->cause == CAUSE_UNDECLARED || error->cause == CAUSE_NO_MEMBER;
        const char *name = search->trials >= MOST_TRIALS  ? NULL
                           : is_missing                   ? error->subject
                           : error->cause == CAUSE_SYNTAX ? unknown_word_near(best, error)
                                                          : NULL;
        if (name && try_to_declare(search, name, error->range.begin))
            return true;
    }
    FOR_EACH(error, &best->context->diagnostics)
        if (search->trials < MOST_TRIALS && marks_wrong_branch(best, error) &&
            try_macros(search, macros_to_avoid(best, error->range.begin)))
            return true;
    return false;
}

/* Other rules or another stage cannot mend a name that GLSL does not know. */
static bool may_depend_on_language(Analysis *analysis)
{
    const Assessment *assessment = assess_errors(analysis);
    FOR_EACH(error, &assessment->mistakes)
        if ((*error)->cause != CAUSE_UNDECLARED || find_word((*error)->subject, strlen((*error)->subject)) != words ||
            use_among(&analysis->files, (*error)->subject) & USE_DECLARED)
            return true;
    return false;
}

static void try_other_languages(Search *search)
{
    Guess first = search->best->recipe.guess;
    bool may_change_rules = first.rules != RULES_VULKAN || !is_surely_vulkan(search->best);
    for (const uint8_t *rules = search->clues.rules; *rules && may_change_rules; rules++) {
        Guess guess = search->best->recipe.guess;
        guess.rules = *rules;
        if (*rules != first.rules && may_depend_on_language(search->best))
            try_guess(search, guess);
    }
    for (const uint8_t *stage = search->clues.stages; *stage; stage++) {
        Guess guess = search->best->recipe.guess;
        guess.stage = *stage;
        if (*stage != first.stage && may_depend_on_language(search->best))
            try_guess(search, guess);
    }
}

static void try_cube_channels(Search *search)
{
    for (int i = 0; i < CHANNEL_COUNT && search->clues.host == HOST_SHADERTOY; i++) {
        Guess guess = search->best->recipe.guess;
        guess.cube_channels ^= 1u << i;
        if (use_among(&search->best->files, arena_format(&search->best->server->arena, "iChannel%d", i)) &&
            may_depend_on_language(search->best))
            try_guess(search, guess);
    }
}

static Analysis *improve(Search *search)
{
    if (!search->best->sheet)
        return search->best;
    search->clues = gather_clues(search->best);
    for (bool has_changed = true; has_changed && assess_errors(search->best)->penalty;) {
        try_other_languages(search);
        try_cube_channels(search);
        has_changed = false;
        while (!search->best->recipe.is_complete && try_other_macros(search))
            has_changed = true;
    }
    return search->best;
}

Analysis *improve_guess(Analysis *analysis)
{
    return improve(&(Search){analysis, analysis->sheet->key});
}

/* Takes the first of the places that some macros reach, whatever errors follow. Macros that the shader defines itself
 * are changed only as a last resort. */
static bool force_any(Search *search, const LocationList *places)
{
    Guess guess = search->best->recipe.guess;
    for (int overrides = 0; overrides < 2; overrides++)
        FOR_EACH(place, places)
            if ((guess.macros = macros_to_reach(search->best, *place, overrides))) {
                keep(search, analyze_guess(search, guess));
                return true;
            }
    return false;
}

static bool is_file(const WorkspaceFile *file, const void *wanted)
{
    return file == wanted;
}

static bool lacks_main(const Analysis *analysis)
{
    return analysis->index->unit && !analysis->index->unit->program.main && !analysis->recipe.is_complete;
}

Analysis *analyze_by_search(Server *server, const Recipe *recipe, const char *key)
{
    Recipe first = *recipe;
    first.guess = (Guess){.macros = recipe->guess.macros};
    Search search = {analyze_recipe(server, &first, key), key};
    for (int i = 0; i < MOST_NESTED_INCLUDES && search.best->context && !search.best->sheet; i++) {
        LocationList places = {0};
        add_skipped_includes(search.best, &places, is_file, file_at(server, key));
        if (!force_any(&search, &places))
            break;
    }
    if (search.best->sheet && lacks_main(search.best)) { /* one file may hold several stages, each in an #ifdef */
        LocationList places = find_skipped_declarations(search.best, "main", 0);
        force_any(&search, &places);
    }
    return improve(&search);
}
