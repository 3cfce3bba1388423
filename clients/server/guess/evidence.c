/* Asks the rest of the workspace whether an undeclared name is the build's, or a misspelling. */
#include <ctype.h>

#include "base/spelling.h"
#include "clients/server/guess/guess.h"
#include "sema/analyzer/analyzer.h"

/* How many other files with a name are counted, and how many are looked into. */
enum { MOST_SPELLERS = 500, MOST_WITNESSES = 16 };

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
    if (suggestion.best || (error->cause == CAUSE_UNDECLARED && error->replacement))
        return true;
    FOR_EACH(other, &analysis->context->diagnostics) /* or from another that the build supplies to several shaders */
        if (other->cause == CAUSE_UNDECLARED)
            offer_suggestion(&suggestion, other->subject);
    return suggestion.best && files_spelling(analysis->server, suggestion.best).count > 1;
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
bool is_vouched_for(const Analysis *analysis, const Diagnostic *error, Unknown *unknown)
{
    const char *name = unknown->name;
    Host host = analysis->recipe.guess.host;
    bool has_unread_text = analysis->assessment.has_unread_text, is_whole = analysis->has_version && !has_unread_text;
    if (has_prefix(name, "gl_") || (is_whole && use_among(&analysis->files, name) & USE_DECLARED))
        return false;
    Evidence evidence = gather_evidence(analysis, name);
    const WorkspaceFile *declarer = is_whole ? NULL : is_header(analysis) ? evidence.library : evidence.prelude;
    unknown->declarer = declarer ? declarer->path : NULL;
    if ((is_named_like_a_macro(name) || !(is_whole || host)) && is_named_by_host_code(analysis->server, name))
        return true;
    if (is_whole && evidence.library && !evidence.prelude && !evidence.free_uses) /* an #include has been forgotten */
        return false;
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
