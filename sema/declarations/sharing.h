/* The sources of a stage share one namespace of globals (GLSL 4.60, 4.2). They are analysed in turn, and where one
 * declares what an earlier one has, its name is bound to the earlier thing. So a stage has one of each variable, block
 * and struct from the start, and no tree has to be patched afterwards. With a single source, all this does nothing. */
#ifndef SEMA_DECLARATIONS_SHARING_H
#define SEMA_DECLARATIONS_SHARING_H

#include "sema/analyzer/analyzer.h"

/* Keeps a new global or block for later sources to find. */
void offer_global(Sema *sema, Variable *variable);

/* What an earlier source declared under the name of `later`, which is a global or block that is in no program; or NULL.
 */
Variable *find_shared_global(Sema *sema, const Variable *later);

/* Adds what `later` says to the earlier declaration. Returns false after reporting that they disagree. */
bool merge_global(Sema *sema, Variable *earlier, const Variable *later);

/* An earlier source's struct with the same name and members, in any stage; or else this one. */
const Type *share_struct(Sema *sema, const Type *type);

#endif
