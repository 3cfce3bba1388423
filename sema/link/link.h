/* What can be settled only when every source of a stage, and every stage of a pipeline, has been seen. */
#ifndef SEMA_LINK_LINK_H
#define SEMA_LINK_LINK_H

#include "sema/analyzer/unit.h"

/* If the context has no errors afterwards, each unit's program is ready for spvgen. */
void link_pipeline(const Pipeline *pipeline);

#endif
