/* What lowering is to make of the functions and variables. Every choice that depends on -O is taken here, beforehand.
 * Lowering only carries the plan out, through a builder that folds as it goes. */
#ifndef SPVGEN_ANALYSIS_PLAN_H
#define SPVGEN_ANALYSIS_PLAN_H

#include "spvgen/analysis/unrolling.h"

typedef struct {
    Usage usage;
    const InliningPlan *inlining; /* NULL if every call stays one */
    Map unrollable;               /* see unrolling.h */
    bool splits_aggregates;       /* a promoted array or struct gets an SSA value for each of its parts */
    bool tracks_buffers;          /* a load from a buffer may be answered by an earlier access */
} Plan;

/* `predicts_indices` promotes the variables whose indices ought to turn out constant. */
Plan make_plan(Context *context, const Program *program, bool predicts_indices);

#endif
