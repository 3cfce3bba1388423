/* What earlier declarations leave behind for later ones. */
#ifndef SEMA_DECLARATIONS_STATE_H
#define SEMA_DECLARATIONS_STATE_H

#include "sema/program.h"

typedef struct {
    const LayoutSetting *defaults[QUALIFIER_COUNT]; /* from 'layout(...) uniform;' and its like, by storage */
    Map constant_ids;
    Map block_names;
} DeclarationState;

#endif
