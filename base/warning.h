/* The warnings that are off until -Wall or their own flag asks for them. docs/warnings.md describes each. */
#ifndef BASE_WARNING_H
#define BASE_WARNING_H

#include "base/arena.h"

#define WARNINGS(WARNING)                                                                                              \
    WARNING(UNINITIALIZED, "uninitialized")                                                                            \
    WARNING(RETURN_TYPE, "return-type")                                                                                \
    WARNING(UNWRITTEN_OUTPUT, "unwritten-output")                                                                      \
    WARNING(UNUSED_VARIABLE, "unused-variable")                                                                        \
    WARNING(UNUSED_FUNCTION, "unused-function")                                                                        \
    WARNING(UNREACHABLE_CODE, "unreachable-code")                                                                      \
    WARNING(UNUSED_VALUE, "unused-value")                                                                              \
    WARNING(IGNORED_QUALIFIERS, "ignored-qualifiers")                                                                  \
    WARNING(NONUNIFORM_INDEX, "nonuniform-index")                                                                      \
    WARNING(NONUNIFORM_DERIVATIVE, "nonuniform-derivative")                                                            \
    WARNING(NONUNIFORM_BARRIER, "nonuniform-barrier")                                                                  \
    WARNING(SHARED_RACE, "shared-race")                                                                                \
    WARNING(ARRAY_BOUNDS, "array-bounds")                                                                              \
    WARNING(UNDEFINED_RESULT, "undefined-result")                                                                      \
    WARNING(INTEGER_DIVISION, "integer-division")                                                                      \
    WARNING(EMPTY_BODY, "empty-body")                                                                                  \
    WARNING(LOOP_COUNTER, "loop-counter")                                                                              \
    WARNING(BINDING_CONFLICT, "binding-conflict")                                                                      \
    WARNING(SPECIALIZED_OFFSET, "specialized-offset")

#define WARNING_CONSTANT(constant, name) WARNING_##constant,
typedef enum { WARNINGS(WARNING_CONSTANT) WARNING_COUNT } Warning;

/* A bit for each Warning. */
typedef struct {
    uint32_t enabled;
    uint32_t fatal, spared; /* those that are errors, and those that even -Werror leaves as warnings */
} WarningChoices;

const char *warning_name(Warning warning);

/* Adds the warning of this name, or every one for "all", to the set. Returns NULL, or what is wrong with the name. */
const char *add_warnings_named(Arena *arena, const char *name, uint32_t *set);

/* Applies what follows a -W: "all" or a name, perhaps after "no-", "error=" or "no-error=". Returns NULL, or what is
 * wrong with it. */
const char *choose_warning(Arena *arena, WarningChoices *choices, const char *word);

#endif
