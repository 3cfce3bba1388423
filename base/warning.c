#include "base/warning.h"

#include "base/spelling.h"

const char *warning_name(Warning warning)
{
#define WARNING_NAME(constant, name) name,
    static const char names[][24] = {WARNINGS(WARNING_NAME)};
    return names[warning];
}

static bool take_prefix(const char **word, const char *prefix)
{
    bool has_it = strncmp(*word, prefix, strlen(prefix)) == 0;
    *word += has_it ? strlen(prefix) : 0;
    return has_it;
}

const char *add_warnings_named(Arena *arena, const char *name, uint32_t *set)
{
    uint32_t named = strcmp(name, "all") == 0 ? (1u << WARNING_COUNT) - 1 : 0;
    Suggestion suggestion = start_suggestion(name);
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        named |= (uint32_t)(strcmp(name, warning_name(warning)) == 0) << warning;
        offer_suggestion(&suggestion, warning_name(warning));
    }
    *set |= named;
    if (named)
        return NULL;
    return suggestion.best ? arena_format(arena, "unknown warning '%s': did you mean '%s'?", name, suggestion.best)
                           : arena_format(arena, "unknown warning '%s'", name);
}

const char *choose_warning(Arena *arena, WarningChoices *choices, const char *word)
{
    bool is_negated = take_prefix(&word, "no-"), is_about_errors = take_prefix(&word, "error=");
    uint32_t set = 0;
    const char *fault = add_warnings_named(arena, word, &set);
    if (fault)
        return fault;
    if (is_about_errors) {
        choices->fatal = is_negated ? choices->fatal & ~set : choices->fatal | set;
        choices->spared = is_negated ? choices->spared | set : choices->spared & ~set;
    }
    if (!is_negated || !is_about_errors)
        choices->enabled = is_negated ? choices->enabled & ~set : choices->enabled | set;
    return NULL;
}
