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

const char *choose_warning(Arena *arena, WarningChoices *choices, const char *word)
{
    bool is_negated = take_prefix(&word, "no-"), is_about_errors = take_prefix(&word, "error=");
    uint32_t set = strcmp(word, "all") == 0 ? (1u << WARNING_COUNT) - 1 : 0;
    Suggestion suggestion = start_suggestion(word);
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        set |= (uint32_t)(strcmp(word, warning_name(warning)) == 0) << warning;
        offer_suggestion(&suggestion, warning_name(warning));
    }
    if (!set)
        return suggestion.best ? arena_format(arena, "unknown warning '%s': did you mean '%s'?", word, suggestion.best)
                               : arena_format(arena, "unknown warning '%s'", word);
    if (is_about_errors) {
        choices->fatal = is_negated ? choices->fatal & ~set : choices->fatal | set;
        choices->spared = is_negated ? choices->spared | set : choices->spared & ~set;
    }
    if (!is_negated || !is_about_errors)
        choices->enabled = is_negated ? choices->enabled & ~set : choices->enabled | set;
    return NULL;
}
