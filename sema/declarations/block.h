/* Interface blocks (GLSL 4.60, 4.3.9), and the blocks that are buffer reference types. */
#ifndef SEMA_DECLARATIONS_BLOCK_H
#define SEMA_DECLARATIONS_BLOCK_H

#include "sema/analyzer/analyzer.h"

/* The qualifiers that a block of this storage, or one of its members, may have. */
QualifierSet block_qualifiers(Qualifier storage);
/* 'layout(buffer_reference) buffer Name;' */
void forward_declare_reference(Sema *sema, const Qualifiers *qualifiers, AstWord name);
/* Analyses 'layout(buffer_reference) buffer { ... }' as the type of a member of `outer`. An 'offset' among its
 * qualifiers belongs to that member, and is moved to `of_member`. */
const Type *analyze_member_reference(Sema *sema, const Structure *outer, const AstDeclaration *syntax,
                                     Qualifiers *of_member);
void analyze_block(Sema *sema, const AstDeclaration *syntax);

#endif
