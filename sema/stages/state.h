/* What the declarations so far say about the stage as a whole. */
#ifndef SEMA_STAGES_STATE_H
#define SEMA_STAGES_STATE_H

#include "sema/program.h"

typedef struct {
    const Expression *call;
    const Function *function; /* NULL in a global's initializer */
} PlacedCall;

typedef struct {
    const LayoutSetting *shader_layout;   /* the settings that are about the shader as a whole */
    const LayoutSetting *output_defaults; /* the stream and the transform feedback buffer of later outputs */
    Variable *workgroup_constants[3];     /* for local_size_x_id and its fellows */
    Range workgroup_size_use;             /* the latest use of gl_WorkGroupSize */
    bool uses_workgroup_size;
    const Expression *first_derivative;

    VariableList interface;       /* the inputs and outputs, built in or not, in the order of declaration */
    VariableList awaiting_length; /* arrayed ones whose length a later layout qualifier will give */
    VariableList builtin_blocks;
    const Variable *task_payload;

    Map feedback_buffers; /* by number */
    bool captures_outputs, uses_streams;
    const Expression *interlock_begin, *interlock_end;
    VECTOR(PlacedCall) mesh_output_calls;
} StageState;

#endif
