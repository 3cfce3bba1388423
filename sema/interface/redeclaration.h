/* Redeclaring built-in variables and blocks (GLSL 4.60, 7.1 and 7.1.7), to size them, qualify them or leave members
 * out. A built-in's `qualifiers.syntax` is NULL until it is redeclared, so that field also serves as the test. */
#ifndef SEMA_INTERFACE_REDECLARATION_H
#define SEMA_INTERFACE_REDECLARATION_H

#include "sema/analyzer/analyzer.h"

/* These return true if the declaration was of a built-in, and so has been dealt with. */
bool redeclare_builtin_variable(Sema *sema, const AstDeclarator *syntax, const Type *type,
                                const Qualifiers *qualifiers);
bool redeclare_builtin_block(Sema *sema, const AstDeclaration *syntax, const Qualifiers *qualifiers);

/* For a user's variable: reports the layout qualifiers that only a built-in can have, such as 'origin_upper_left'. */
void refuse_builtin_layouts(Sema *sema, const LayoutSetting *setting);

#endif
