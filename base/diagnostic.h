/* Errors and warnings are collected as data; the driver orders and prints them when the compilation is over. */
#ifndef BASE_DIAGNOSTIC_H
#define BASE_DIAGNOSTIC_H

#include "base/source.h"
#include "base/warning.h"

typedef struct Context Context;

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

/* The kinds of error that a host's text or a build's flags might mend. An editor that knows neither needs to tell. */
typedef enum {
    CAUSE_OTHER,
    CAUSE_UNDECLARED,      /* the subject is the name */
    CAUSE_NO_MEMBER,       /* likewise */
    CAUSE_UNDEFINED_MACRO, /* likewise: GLSL ES refuses one in an #if */
    CAUSE_REDEFINED_MACRO,
    CAUSE_SYNTAX,
    CAUSE_MISSING_INCLUDE,   /* the subject is the file's name, as written */
    CAUSE_FOREIGN_INCLUDE,   /* such as '#import'; an editor's analysis reads the file all the same */
    CAUSE_UNKNOWN_DIRECTIVE, /* the subject is its name */
    CAUSE_ERROR_DIRECTIVE,
} ErrorCause;

typedef struct Diagnostic {
    Severity severity;
    Range range; /* NO_RANGE if it is about the shader as a whole */
    const char *message;
    const char *label;       /* printed beside the caret, or NULL */
    const char *name;        /* of a Warning, or NULL */
    const char *replacement; /* for the range, if that would likely mend it */
    const char *extension;   /* that the shader should enable */
    struct Diagnostic *note; /* the first note of an error, or the next note after a note */
    const char *subject;     /* of the cause */
    ErrorCause cause;
    bool is_of_linking; /* no source is wrong by itself */
    uint64_t order;
    uint32_t sequence;
} Diagnostic;

/* A message names the thing, and has no semicolon: build scripts that probe the compiler split on those. These return
 * whether they reported an error. */
typedef bool Reporter(Context *context, Range range, const char *format, ...) PRINTF_LIKE(3);
COLD Reporter report_error, report_warning;
/* For a rule of the specification that glslc does not enforce: an error under -pedantic, and otherwise nothing. */
COLD Reporter report_pedantic;
/* For a fault of a whole stage or pipeline. Any error with a note in another of the sources counts as one too. */
COLD Reporter report_link_error;

/* For the errors that glslang's -r relaxes: a warning under relaxed errors, and otherwise an error. */
COLD Reporter report_forgivable;

/* Whether '#pragma glslcc ignore' has turned the warning off there. */
bool is_silenced(const Context *context, Warning warning, Range range);
/* For a warning that has a name, if it is on. Returns whether it was reported. */
COLD bool report_advice(Context *context, Warning warning, Range range, const char *format, ...) PRINTF_LIKE(4);

/* Counts an error without a message of its own, because an earlier message has the same cause and the same fix. */
void repeat_error(Context *context);

/* Reports an error and abandons the compilation. For hard limits only. */
COLD _Noreturn void report_fatal(Context *context, Range range, const char *format, ...) PRINTF_LIKE(3);

/* These add to the latest error or warning. */
COLD void report_note(Context *context, Range range, const char *format, ...) PRINTF_LIKE(3);
COLD void report_label(Context *context, const char *format, ...) PRINTF_LIKE(2);
void report_cause(Context *context, ErrorCause cause, const char *subject);
/* Labels it with a likelier spelling, unless that is NULL. */
void report_suggestion(Context *context, const char *spelling);

/* Puts the diagnostics of all phases in the order of the source, and adds the macros and includes that led to each. */
void finish_diagnostics(Context *context);

#endif
