/* Reads a list of qualifiers (GLSL 4.60, 4.12). What a declaration may carry is for its own file to say. */
#ifndef SEMA_QUALIFIERS_QUALIFIER_H
#define SEMA_QUALIFIERS_QUALIFIER_H

#include "sema/analyzer/analyzer.h"

/* Those that only an input or output can have. */
QualifierSet stage_qualifiers(void);
/* `outer_storage` is that of a member's block, else QUALIFIER_NONE. */
Qualifiers analyze_qualifiers(Sema *sema, const AstQualifier *syntax, Site site, Qualifier outer_storage);
/* Where the word was written, or NULL. It may since have been given another meaning, as 'varying' is. */
const AstQualifier *find_qualifier_syntax(const Qualifiers *qualifiers, Qualifier written);
/* Reports and removes those outside `allowed`. `what` completes "is not allowed on", as in "a local variable". */
void restrict_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet allowed, const char *what);
/* As restrict_qualifiers, for those that mean nothing where they stand and that glslc passes over. */
void ignore_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet ignored, const char *what);
/* As restrict_qualifiers, and for the storage qualifier too. */
void restrict_to(Sema *sema, Qualifiers *qualifiers, StorageSet storages, QualifierSet others, const char *what);

/* For a declaration that names no variable and sets no default. */
void warn_of_idle_qualifiers(Sema *sema, const Qualifiers *qualifiers, Range range);

#endif
