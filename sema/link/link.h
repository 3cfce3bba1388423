/* What can be settled only when every source of a stage, or every stage of a pipeline, has been seen. */
#ifndef SEMA_LINK_LINK_H
#define SEMA_LINK_LINK_H

#include "sema/analyzer/unit.h"

typedef struct {
    Unit *whole; /* the declarations of all its sources */
    Program *program;
} LinkedStage;

/* Demands 'main' and what it calls, sizes the arrays, and settles the execution modes. */
LinkedStage link_stage(Unit *unit);
/* Assigns locations and bindings. If the context has no errors afterwards, each stage's program is ready for spvgen. */
void link_pipeline(const LinkedStage *stages, uint32_t count);

#endif
