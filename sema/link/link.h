/* Linking: the checks and decisions that need every source of a stage, or every stage of a pipeline. */
#ifndef SEMA_LINK_LINK_H
#define SEMA_LINK_LINK_H

#include "sema/analyzer/unit.h"

/* If the context has no errors afterwards, each unit's program is ready for spvgen. Returns whether the pipeline is one
 * stage that relink_pipeline can take: it has no error, and no warning that depends on its locations or bindings. */
bool link_pipeline(const Pipeline *pipeline);

/* For stages that link_pipeline has linked one by one: compares them, and numbers them afresh, with the result that
 * link_pipeline would give for them all. Returns false if they disagree, or one changes another's arrays or warnings.
 * The units are then of no use, and their sources must be analysed again. */
bool relink_pipeline(const Pipeline *pipeline);

#endif
