/* The sources of a stage share one namespace of globals (GLSL 4.60, 4.2). They are analysed in turn. When a source
 * declares a global that an earlier source has, the two are compared, and the name is bound to the earlier Variable. So
 * a stage has one copy of each variable, block and struct from the start, and no tree has to be patched afterwards.
 * With a single source, these functions do nothing. */
#ifndef SEMA_DECLARATIONS_SHARING_H
#define SEMA_DECLARATIONS_SHARING_H

#include "sema/analyzer/analyzer.h"

/* Keeps a new global or block for later sources to find. */
void publish_global(Sema *sema, Variable *variable);

/* The global or block that an earlier source declared with the same name, or NULL. `later` is not yet
 * in the program. */
Variable *find_shared_global(Sema *sema, const Variable *later);

/* Adds what `later` says to the earlier declaration. Returns false after reporting that they disagree. */
bool merge_global(Sema *sema, Variable *earlier, const Variable *later);

/* An earlier source's struct with the same name and members, in any stage; or else this one. */
const Type *share_struct(Sema *sema, const Type *type);

#endif
