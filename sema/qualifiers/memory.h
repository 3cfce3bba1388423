/* Memory qualifiers (GLSL 4.60, 4.10), such as 'coherent' and 'readonly'.
 *
 * An access has the qualifiers of everything along its path: the variable or parameter, the block, and each member.
 * Behind a buffer reference it also has some from the reference's holder, which is the variable, member or function
 * result that the reference came from. access_qualifiers applies this rule. */
#ifndef SEMA_QUALIFIERS_MEMORY_H
#define SEMA_QUALIFIERS_MEMORY_H

#include "sema/analyzer/analyzer.h"

void need_vulkan_memory_model(Sema *sema, Range cause);
/* The qualifiers of the block that a buffer reference points to, including those that come from its holder. */
QualifierSet referent_qualifiers(const Expression *reference);
/* Called for each access through a buffer reference, to find out whether the Vulkan memory model is needed. */
void note_dereference(Sema *sema, const Expression *reference);
/* Records a write to a 'readonly' member or a read of a 'writeonly' one, so that the module omits that decoration. */
void note_qualifier_violation(const Expression *access, Qualifier qualifier);
/* Checks the memory qualifiers of an image or reference argument against its parameter's, and records the pair. */
void pass_memory_qualifiers(Sema *sema, Variable *parameter, const Expression *argument);
/* Runs at link time, when every call has been seen. */
void finish_memory_qualifiers(Unit *unit);

#endif
