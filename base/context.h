/* The state that every phase of one compilation shares. The library has no other: no writable globals, and nothing to
 * initialise. The rest of base/ is what the context holds. When the scanner reads `color` in a shader:
 *
 * - the spelling is interned as a Name (name.h), in memory from the arena (arena.h);
 * - its position is one 32-bit Location (source.h);
 * - an error about it is a Diagnostic (diagnostic.h), which render.h prints with its line and a caret. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/advice.h"
#include "base/diagnostic.h"
#include "base/name.h"
#include "base/options.h"
#include "base/source.h"

typedef struct Context {
    Arena *arena;
    Arena *syntax_arena; /* for the syntax tree and scanned text, which are freed once sema has read them */
    Options options;
    NameTable names;
    uint32_t source_name_count; /* the names that the sources spell have the ids below this */
    SourceTable sources;
    VECTOR(Diagnostic) diagnostics;
    uint32_t error_count;
    Text ir_dump;                    /* see -fdump-ir */
    struct Index *index;             /* NULL unless an editor asked for one */
    bool last_report_dropped;        /* then its notes are dropped too */
    uint32_t reported_spirv_version; /* the highest that an error has asked for */

    /* Of the source or stage at hand. The preprocessor settles these before it yields the first token. */
    Stage stage;
    uint32_t version;
    Profile profile;
} Context;

static inline bool is_es(const Context *context)
{
    return context->profile == PROFILE_ES;
}

static inline bool wants_warning(const Context *context, Warning warning)
{
    return context->options.warnings.enabled >> warning & 1;
}

static inline Name *intern(Context *context, const char *text)
{
    return intern_name(context->arena, &context->names, text, strlen(text));
}

#endif
