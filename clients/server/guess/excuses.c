/* Tells the errors that are mistakes from those that arise only because the build is unknown. */
#include <ctype.h>

#include "clients/server/guess/guess.h"
#include "sema/analyzer/analyzer.h"

/* A guess is judged by its penalty. Text that cannot be read hides the errors after it, so it counts the most. */
enum { PENALTY_OF_EXCUSED = 1, PENALTY_OF_MISTAKE = 8, PENALTY_OF_UNREAD_TEXT = 160 };

/* A shader with more unknown names than this is not judged name by name. */
enum { MOST_NAMES = 200 };
/* How many other files are asked about a missing one. */
enum { MOST_INCLUDERS = 16 };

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

/* Whether the build or the host is likely to supply a name that has no declaration here. If so, it is noted. */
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
    return (use_among(&analysis->files, name) & USE_FROM_HOST || is_tested(analysis, name) ||
            is_vouched_for(analysis, error, &unknown)) &&
           note_unknown(analysis, unknown);
}

static bool is_word(const ParsedToken *token)
{
    return isalpha((unsigned char)*token->spelling) || *token->spelling == '_';
}

static bool has_no_declaration(const Analysis *analysis, const ParsedToken *token)
{
    const Name *name = intern(analysis->context, token->spelling);
    if (!is_word(token) || name->word != words)
        return false;
    FOR_EACH(mention, &analysis->index->mentions)
        if (mention->name == name && mention->declares && mention->range.begin != token->location)
            return false;
    return !(use_among(&analysis->files, name->text) & USE_DECLARED) ||
           find_skipped_declarations(analysis, name->text, token->location).count;
}

/* The parser cannot read `UNIFORM float gain;` without the macro. An unknown operand, as in `a = GAIN *;`, never stops
 * it, so a word counts only if it begins the statement, or stands before another word or where the error is. */
const char *unknown_word_near(const Analysis *analysis, const Diagnostic *error)
{
    const ParsedToken *first = analysis->index->tokens.items, *end = first + analysis->index->tokens.count, *at = first;
    if (error - analysis->context->diagnostics.items > MOST_NAMES)
        return NULL;
    while (at < end && at->location != error->range.begin)
        at++;
    if (at == end)
        return NULL;
    const ParsedToken *start = at;
    while (start > first && !strchr(";{}", *start[-1].spelling))
        start--;
    const char *found = NULL;
    for (const ParsedToken *token = start; token <= at; token++) {
        bool may_be_qualifier = token == start || ((token == at || is_word(token + 1)) &&
                                                   (is_word(token - 1) || strchr("(),", *token[-1].spelling)));
        if (may_be_qualifier && (!found || (!is_named_like_a_macro(found) && is_named_like_a_macro(token->spelling))) &&
            has_no_declaration(analysis, token))
            found = token->spelling;
    }
    return found;
}

/* Whether the file includes this name, or has includes from the same folder of which none can be found. */
static bool misses_too(Server *server, const WorkspaceFile *file, const char *missing, const char *folder)
{
    bool misses = false;
    FOR_EACH_INCLUDE(requested, file) {
        const char *its_folder = first_folder_of(&server->arena, requested);
        if (strcmp(requested, missing) != 0 && !(folder && its_folder && strcmp(its_folder, folder) == 0))
            continue;
        if (guess_include(server, requested, file->path))
            return false;
        misses = true;
    }
    return misses;
}

/* What another file misses too is made by the build, or is in a library that has not been fetched. */
static bool is_missed_by_others(const Analysis *analysis, const Diagnostic *error)
{
    Server *server = analysis->server;
    const char *own = sheet_at(analysis, error->range.begin)->key,
               *folder = first_folder_of(&server->arena, error->subject);
    WorkspaceFiles lists[] = {files_including_name(server, error->subject),
                              folder ? files_spelling(server, folder) : (WorkspaceFiles){0}};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (uint32_t j = 0; j < lists[i].count && j < MOST_INCLUDERS; j++) {
            const WorkspaceFile *file = lists[i].items[j];
            if (file->exists && strcmp(file->key, own) != 0 &&
                misses_too(server, file, error->subject, i ? folder : NULL))
                return true;
        }
    return false;
}

static bool note_unread_text(Analysis *analysis, UnknownKind kind, const Diagnostic *error)
{
    Assessment *assessment = &analysis->assessment;
    assessment->has_unread_text = true;
    assessment->penalty += PENALTY_OF_UNREAD_TEXT;
    return note_unknown(analysis, (Unknown){kind, error->subject});
}

/* The start of the line that has the error, or the use of the macro that has it. */
static const char *line_of(const Analysis *analysis, const Diagnostic *error)
{
    Context *context = analysis->context;
    return error->range.begin ? position_at(context->arena, &context->sources, error->range.begin).line_text : "";
}

/* Recovery may find more errors in the same line. A call that begins a line, as in `IMPORT(lights)`, may stand for any
 * declarations. */
static bool is_for_want_of_macro(Analysis *analysis, const Diagnostic *error)
{
    Assessment *assessment = &analysis->assessment;
    if (assessment->excused_line == line_of(analysis, error))
        return true;
    const char *word = unknown_word_near(analysis, error);
    if (!word || !is_supplied(analysis, error, word))
        return false;
    assessment->excused_line = line_of(analysis, error);
    assessment->has_unread_text |=
        has_prefix(assessment->excused_line, word) && assessment->excused_line[strlen(word)] == '(';
    return true;
}

/* As in '#if HAS_FEATURE(x)', where the macro is unknown. */
static bool is_call_in_condition(const Analysis *analysis, const Diagnostic *error)
{
    const char *line = line_of(analysis, error);
    RawToken directive = peek_raw_token(start_tokenizer(line, strcspn(line, "\r\n")));
    if (directive.kind != RAW_DIRECTIVE || !(is_raw(directive, "if") || is_raw(directive, "elif")))
        return false;
    const Expansion *expansion = expansion_at(&analysis->context->sources, error->range.begin);
    Location spelling = expansion ? expansion->spelling + (error->range.begin - expansion->base) : error->range.begin;
    const char *text = text_at(sheet_at(analysis, spelling), spelling);
    return *text == '(' && isalnum((unsigned char)text[-1]);
}

static bool is_excused(Analysis *analysis, const Diagnostic *error)
{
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
        return is_for_want_of_macro(analysis, error);
    case CAUSE_MISSING_INCLUDE: /* a name without a suffix is no file, but one of a host's chunks */
        return (!strchr(error->subject, '.') || is_missed_by_others(analysis, error)) &&
               note_unread_text(analysis, UNKNOWN_FILE, error);
    case CAUSE_UNKNOWN_DIRECTIVE:
        return !error->label && note_unread_text(analysis, UNKNOWN_DIRECTIVE, error);
    case CAUSE_ERROR_DIRECTIVE:
        return macros_to_avoid(analysis, error->range.begin) &&
               note_unknown(analysis, (Unknown){UNKNOWN_BRANCH, "#error"});
    default:
        if (is_call_in_condition(analysis, error))
            return note_unknown(analysis, (Unknown){UNKNOWN_BRANCH, "#if"});
        /* Whatever supplies the #version may supply an #extension too, but a browser does not. */
        return error->extension && !analysis->has_version && analysis->context->version != 100 &&
               note_unknown(analysis, (Unknown){UNKNOWN_EXTENSION, error->extension});
    }
}

/* An undeclared name counts a little less, since any other error may be hiding one. An error without a place, such as a
 * missing 'main', says nothing about the guess. */
static uint32_t penalty_of(const Diagnostic *error, bool is_excused)
{
    return is_excused           ? PENALTY_OF_EXCUSED
           : error->range.begin ? PENALTY_OF_MISTAKE - (error->cause == CAUSE_UNDECLARED)
                                : 0;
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
        assessment->penalty += penalty_of(error, *is_hidden++);
    }
    assessment->penalty += is_past_missing_file ? PENALTY_OF_UNREAD_TEXT : 0;
    return assessment;
}
