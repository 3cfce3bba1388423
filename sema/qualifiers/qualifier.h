/* Reads a list of qualifiers (GLSL 4.60, 4.12), and restricts them to those that a kind of declaration allows. */
#ifndef SEMA_QUALIFIERS_QUALIFIER_H
#define SEMA_QUALIFIERS_QUALIFIER_H

#include "sema/analyzer/analyzer.h"

/* The qualifiers that only an input or output can have. */
QualifierSet stage_qualifiers(void);
/* `outer_storage` is that of a member's block, else QUALIFIER_NONE. */
Qualifiers analyze_qualifiers(Sema *sema, const AstQualifier *syntax, Site site, Qualifier outer_storage);
/* Finds the qualifier as the shader spelled it, so 'varying' and not the 'in' or 'out' that it means.
 * NULL if absent. */
const AstQualifier *find_qualifier_syntax(const Qualifiers *qualifiers, Qualifier written);
/* Reports and removes those outside `allowed`. `what` completes "is not allowed on", as in "a local variable". */
void restrict_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet allowed, const char *what);
/* As restrict_qualifiers, but for qualifiers that glslc silently ignores here. They are errors only under -pedantic. */
void ignore_qualifiers(Sema *sema, Qualifiers *qualifiers, QualifierSet ignored, const char *what);
/* As restrict_qualifiers, and for the storage qualifier too. */
void restrict_to(Sema *sema, Qualifiers *qualifiers, StorageSet storages, QualifierSet others, const char *what);

/* For a declaration that names no variable and sets no default. */
void warn_of_unused_qualifiers(Sema *sema, const Qualifiers *qualifiers, Range range);

#endif
