/* What the declarations so far say about the stage as a whole. */
#ifndef SEMA_STAGES_STATE_H
#define SEMA_STAGES_STATE_H

#include "sema/program.h"

typedef struct {
    const LayoutSetting *shader_layout; /* the settings that are about the shader as a whole */
    Variable *workgroup_constants[3];   /* for local_size_x_id and its fellows */
} StageState;

#endif
