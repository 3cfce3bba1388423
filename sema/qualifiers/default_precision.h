/* The precision of a declaration (ESSL 3.20, 4.7.3 and 4.7.4): its own qualifier, or else the default of its scope. */
#ifndef SEMA_QUALIFIERS_DEFAULT_PRECISION_H
#define SEMA_QUALIFIERS_DEFAULT_PRECISION_H

#include "sema/analyzer/analyzer.h"

void analyze_precision_statement(Sema *sema, const AstDeclaration *syntax);
/* Fills in the default precision, and reports one that is missing or out of place. */
void settle_precision(Sema *sema, Qualifiers *qualifiers, const Type *type, Range range);

#endif
