/* Tells the errors that are mistakes from those that arise only because the build is unknown. */
#include <ctype.h>

#include "base/spelling.h"
#include "clients/server/guess/guess.h"
#include "sema/analyzer/analyzer.h"

/* A guess is judged by its penalty. Text that cannot be read hides the errors after it, so it counts the most. */
enum { PENALTY_OF_EXCUSED = 1, PENALTY_OF_MISTAKE = 2, PENALTY_OF_UNREAD_TEXT = 40 };

/* How many other files with a name are counted, how many are looked into, and how many names a shader gets answers for.
 */
enum { MOST_SPELLERS = 500, MOST_WITNESSES = 16, MOST_NAMES = 200 };

/* A mistake may have been copied. So where a shader should need nothing more, this many other files must agree. */
enum { FILES_THAT_OUTWEIGH = 3 };

/* What the other files of the workspace say of a name. */
typedef struct {
    uint32_t spellers, declarers;
    uint32_t free_uses;           /* shaders that use it too, without a declaration */
    const WorkspaceFile *library; /* one without an entry point that declares it as a global */
    const WorkspaceFile *prelude; /* such a one that nothing includes, so the host must put it in */
} Evidence;

static bool is_among(const WorkspaceFiles *files, const WorkspaceFile *wanted)
{
    FOR_EACH(file, files)
        if (*file == wanted)
            return true;
    return false;
}

static bool is_header(const Analysis *analysis)
{
    FOR_EACH(file, &analysis->files)
        if (has_entry_point(&analysis->server->arena, *file))
            return false;
    return true;
}

static void consult(Server *server, Evidence *evidence, WorkspaceFile *file, const char *name)
{
    bool is_included = files_including_name(server, file->path).count;
    if (use_of(file, name) & USE_GLOBAL && !has_entry_point(&server->arena, file)) {
        evidence->library = file;
        evidence->prelude = is_included || evidence->prelude ? evidence->prelude : file;
    } else if (use_of(file, name) == USE_SPELLED && !is_included) {
        WorkspaceFiles files = list_included(server, file);
        evidence->free_uses += use_among(&files, name) == USE_SPELLED;
    }
}

static Evidence gather_evidence(const Analysis *analysis, const char *name)
{
    Server *server = analysis->server;
    Evidence evidence = {0};
    WorkspaceFiles witnesses = files_spelling(server, name);
    FOR_EACH(file, &witnesses) {
        if (evidence.spellers == MOST_SPELLERS)
            break;
        if (is_among(&analysis->files, *file))
            continue;
        bool declares = use_of(*file, name) & USE_DECLARED;
        evidence.spellers++;
        evidence.declarers += declares;
        if ((declares ? evidence.declarers : evidence.spellers - evidence.declarers) <= MOST_WITNESSES)
            consult(server, &evidence, *file, name);
    }
    return evidence;
}

bool is_named_like_a_macro(const char *name)
{
    bool has_capital = false;
    for (const char *letter = name; *letter; letter++) {
        if (islower((unsigned char)*letter))
            return false;
        has_capital |= isupper((unsigned char)*letter) != 0;
    }
    return has_capital && name[1];
}

/* Whether it is a few letters away from a name that the shader has, or is such a name with more at its end. */
static bool looks_misspelt(const Analysis *analysis, const Diagnostic *error, const char *name)
{
    Suggestion suggestion = start_suggestion(name);
    FOR_EACH(mention, &analysis->index->mentions) {
        if (!mention->declares)
            continue;
        if (mention->name->length > 1 && has_prefix(name, mention->name->text) && name[mention->name->length])
            return true;
        offer_suggestion(&suggestion, mention->name->text);
    }
    return suggestion.best || (error->cause == CAUSE_UNDECLARED && error->replacement);
}

/* Whether some #if asks about it, where it has no definition. */
static bool is_tested(const Analysis *analysis, const char *name)
{
    const Name *wanted = intern(analysis->context, name);
    FOR_EACH(mention, &analysis->index->mentions)
        if (mention->name == wanted && mention->kind == MENTION_MACRO && !mention->subject)
            return true;
    return false;
}

static bool is_declared_under_unknown_macro(const Analysis *analysis, const char *name, Location use)
{
    LocationList places = find_skipped_declarations(analysis, name, use);
    FOR_EACH(place, &places)
        if (macros_to_reach(analysis, *place, false))
            return true;
    return false;
}

static bool is_noted(const Analysis *analysis, const char *name)
{
    FOR_EACH(unknown, &analysis->assessment.unknowns)
        if (strcmp(unknown->name, name) == 0)
            return true;
    return false;
}

/* Returns true, for the caller to pass on. */
static bool note_unknown(Analysis *analysis, Unknown unknown)
{
    if (!is_noted(analysis, unknown.name))
        PUSH(&analysis->server->arena, &analysis->assessment.unknowns, unknown);
    return true;
}

/* Minecraft's loaders drop such a function before a driver sees it. */
static bool is_in_uncalled_function(const Analysis *analysis, Location location)
{
    location = file_location(&analysis->context->sources, location);
    FOR_EACH(mention, &analysis->index->mentions)
        if (mention->kind == MENTION_FUNCTION && mention->extent.begin <= location && location < mention->extent.end)
            return !((const Function *)mention->subject)->is_reached;
    return false;
}

/* A shader with #version is whole, unless it has text that could not be read. So it takes more to
 * believe that something else declares a name for it. */
static bool is_vouched_for(const Analysis *analysis, const Diagnostic *error, Unknown *unknown)
{
    const char *name = unknown->name;
    Host host = analysis->recipe.guess.host;
    bool has_unread_text = analysis->assessment.has_unread_text, is_whole = analysis->has_version && !has_unread_text;
    if (has_prefix(name, "gl_") || (is_whole && use_among(&analysis->files, name) & USE_DECLARED))
        return false;
    Evidence evidence = gather_evidence(analysis, name);
    const WorkspaceFile *declarer = is_whole ? NULL : is_header(analysis) ? evidence.library : evidence.prelude;
    unknown->declarer = declarer ? declarer->path : NULL;
    if (is_named_like_a_macro(name) || has_unread_text)
        return evidence.spellers || !looks_misspelt(analysis, error, name);
    if (host == HOST_MINECRAFT && evidence.declarers &&
        (!is_whole || is_in_uncalled_function(analysis, error->range.begin)))
        return true;
    uint32_t agreeing =
        evidence.declarers || find_word(name, strlen(name)) != words ? evidence.free_uses : evidence.spellers;
    bool needs_more = host ? host != HOST_MINECRAFT : is_whole || error->replacement;
    return declarer || agreeing >= (needs_more ? FILES_THAT_OUTWEIGH : 1);
}

/* Whether the build or the host is likely to supply a name that has no declaration here. If so, it is noted. A bundler
 * may import one with a #pragma. */
static bool is_supplied(Analysis *analysis, const Diagnostic *error, const char *name)
{
    Assessment *assessment = &analysis->assessment;
    Unknown unknown = {UNKNOWN_NAME, name};
    if (is_noted(analysis, name))
        return true;
    if (assessment->names_judged++ > MOST_NAMES)
        return assessment->unknowns.count > MOST_NAMES / 2;
    if (is_declared_under_unknown_macro(analysis, name, error->range.begin))
        return note_unknown(analysis, (Unknown){UNKNOWN_BRANCH, name});
    return (use_among(&analysis->files, name) & USE_IN_PRAGMA || is_tested(analysis, name) ||
            is_vouched_for(analysis, error, &unknown)) &&
           note_unknown(analysis, unknown);
}

static bool ends_raw_statement(const ParsedToken *token)
{
    return strchr(";{}", *token->spelling);
}

/* The parser cannot read `UNIFORM float gain;` without the macro. */
const char *unknown_word_near(const Analysis *analysis, const Diagnostic *error)
{
    const ParsedToken *first = analysis->index->tokens.items, *end = first + analysis->index->tokens.count, *at = first;
    while (at < end && at->location != error->range.begin)
        at++;
    const ParsedToken *token = at;
    while (token > first && at < end && !ends_raw_statement(token - 1))
        token--;
    for (const char *found = NULL; at < end; token++) {
        if (token > at)
            return found;
        const char *word = token->spelling;
        const Name *name = intern(analysis->context, word);
        bool is_known = name->word != words || (!isalpha((unsigned char)*word) && *word != '_') ||
                        (token > first && *token[-1].spelling == '.');
        FOR_EACH(mention, &analysis->index->mentions)
            is_known |= mention->name == name && mention->declares && mention->range.begin != token->location;
        if (!is_known && (!found || (!is_named_like_a_macro(found) && is_named_like_a_macro(word))) &&
            (!(use_among(&analysis->files, word) & USE_DECLARED) ||
             find_skipped_declarations(analysis, word, token->location).count))
            found = word;
    }
    return NULL;
}

/* Whether another file includes this name too, and so it is a file that the host has or the build makes. */
static bool is_shared_include(const Analysis *analysis, const Diagnostic *error)
{
    WorkspaceFiles includers = files_including_name(analysis->server, error->subject);
    const char *own = sheet_at(analysis, error->range.begin)->key;
    FOR_EACH(includer, &includers)
        FOR_EACH_INCLUDE(requested, *includer)
    if ((*includer)->exists && strcmp((*includer)->key, own) != 0 && strcmp(requested, error->subject) == 0)
        return true;
    return false;
}

static bool note_unread_text(Analysis *analysis, UnknownKind kind, const Diagnostic *error)
{
    Assessment *assessment = &analysis->assessment;
    if (!assessment->has_unread_text)
        PUSH(&analysis->server->arena, &assessment->unknowns, (Unknown){kind, error->subject});
    assessment->has_unread_text = true;
    return true;
}

static bool is_excused(Analysis *analysis, const Diagnostic *error)
{
    const char *word;
    switch (error->cause) {
    case CAUSE_UNDECLARED:
        return is_supplied(analysis, error, error->subject);
    case CAUSE_UNDEFINED_MACRO:
        return is_vouched_for(analysis, error, &(Unknown){UNKNOWN_NAME, error->subject}) &&
               note_unknown(analysis, (Unknown){UNKNOWN_NAME, error->subject});
    case CAUSE_NO_MEMBER:
        return is_declared_under_unknown_macro(analysis, error->subject, 0) &&
               note_unknown(analysis, (Unknown){UNKNOWN_BRANCH, error->subject});
    case CAUSE_SYNTAX:
        return (word = unknown_word_near(analysis, error)) && is_supplied(analysis, error, word);
    case CAUSE_MISSING_INCLUDE: /* a name without a suffix is no file, but one of a host's chunks */
        return (!strchr(error->subject, '.') || is_shared_include(analysis, error)) &&
               note_unread_text(analysis, UNKNOWN_FILE, error);
    case CAUSE_UNKNOWN_DIRECTIVE:
        return !error->label && note_unread_text(analysis, UNKNOWN_DIRECTIVE, error);
    case CAUSE_ERROR_DIRECTIVE:
        return macros_to_avoid(analysis, error->range.begin) &&
               note_unknown(analysis, (Unknown){UNKNOWN_BRANCH, "#error"});
    default: /* whatever supplies the #version may supply an #extension too, but a browser does not */
        return error->extension && !analysis->has_version && analysis->context->version != 100 &&
               note_unknown(analysis, (Unknown){UNKNOWN_EXTENSION, error->extension});
    }
}

const Assessment *assess_errors(Analysis *analysis)
{
    Assessment *assessment = &analysis->assessment;
    Arena *arena = &analysis->server->arena;
    if (assessment->is_hidden)
        return assessment;
    assessment->is_hidden = NEW_ARRAY(arena, bool, analysis->context->diagnostics.count + 1);
    bool *is_hidden = assessment->is_hidden, is_past_missing_file = false;
    FOR_EACH(error, &analysis->context->diagnostics) {
        bool is_guess = !analysis->recipe.is_complete;
        if (error->severity != SEVERITY_ERROR || is_past_missing_file ||
            (is_guess && is_accepted_by_host(analysis, error))) {
            *is_hidden++ = error->severity == SEVERITY_ERROR;
            continue;
        }
        *is_hidden = is_guess && is_excused(analysis, error);
        if (*is_hidden && !assessment->first_excused)
            assessment->first_excused = error;
        if (!*is_hidden && error->range.begin)
            PUSH(arena, &assessment->mistakes, error);
        is_past_missing_file = !*is_hidden && error->cause == CAUSE_MISSING_INCLUDE;
        assessment->penalty += *is_hidden++ ? PENALTY_OF_EXCUSED : error->range.begin ? PENALTY_OF_MISTAKE : 0;
    }
    assessment->penalty += assessment->has_unread_text || is_past_missing_file ? PENALTY_OF_UNREAD_TEXT : 0;
    return assessment;
}
