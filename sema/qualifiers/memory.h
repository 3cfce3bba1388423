/* Memory qualifiers (GLSL 4.60, 4.10) say how memory behaves: who else sees it, and whether it is read or written.
 *
 * The rule: an access has the qualifiers of everything on the way to it. That is the variable or parameter, the block
 * and each member; and behind a buffer reference, also whatever holds the reference. access_qualifiers applies it. */
#ifndef SEMA_QUALIFIERS_MEMORY_H
#define SEMA_QUALIFIERS_MEMORY_H

#include "sema/analyzer/analyzer.h"

void need_vulkan_memory_model(Sema *sema, Range cause);
/* Those of the block behind a reference. */
QualifierSet referent_qualifiers(const Expression *reference);
/* For each use of that block. */
void note_dereference(Sema *sema, const Expression *reference);
/* The access reads or writes in spite of `qualifier`, so the module must not make that promise. */
void break_promise(const Expression *access, Qualifier qualifier);
/* For an argument that is an image or a reference. */
void pass_memory_qualifiers(Sema *sema, Variable *parameter, const Expression *argument);
/* Once every call has been seen. */
void finish_memory_qualifiers(Unit *unit);

#endif
