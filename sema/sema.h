/* Sema says what a shader means, and finds every error that it can have. It works in two steps: analysis makes a unit
 * of the sources of each stage, and linking makes a pipeline of the units. Linking runs even after errors, so that all
 * are reported. This header is the first step, and link/link.h the second. */
#ifndef SEMA_SEMA_H
#define SEMA_SEMA_H

#include "parser/parser.h"
#include "sema/analyzer/unit.h"

typedef struct {
    AstShader syntax;
    Language language;
    uint32_t first_file, end_file; /* in the context's table: the source itself, and what it included */
} ParsedSource;

Pipeline analyze_sources(Context *context, const ParsedSource *sources, uint32_t count);

#endif
