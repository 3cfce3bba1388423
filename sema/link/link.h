/* Linking: the checks and decisions that need every source of a stage, or every stage of a pipeline. */
#ifndef SEMA_LINK_LINK_H
#define SEMA_LINK_LINK_H

#include "sema/analyzer/unit.h"

/* If the context has no errors afterwards, each unit's program is ready for spvgen. */
void link_pipeline(const Pipeline *pipeline);

#endif
