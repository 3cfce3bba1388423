/* What may be read and what may be written (GLSL 4.60, 4.3, 4.10 and 5.8). */
#ifndef SEMA_EXPRESSIONS_LVALUE_H
#define SEMA_EXPRESSIONS_LVALUE_H

#include "sema/analyzer/analyzer.h"

bool check_readable(Sema *sema, const Expression *expression);
/* As check_readable, but reading 'writeonly' memory is an error only under -pedantic. This is for the reads that glslc
 * does not check: by a call, a compound assignment, an index or a statement. */
bool check_tolerated_read(Sema *sema, const Expression *expression);
bool check_writable(Sema *sema, const Expression *expression);

#endif
