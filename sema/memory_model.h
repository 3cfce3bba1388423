/* What sema and spvgen both know of GL_KHR_memory_scope_semantics. */
#ifndef SEMA_MEMORY_MODEL_H
#define SEMA_MEMORY_MODEL_H

#include "sema/program.h"

/* The qualifiers that make a variable coherent within some scope. */
#define COHERENCE_QUALIFIERS                                                                                           \
    (QUALIFIER_BIT(coherent) | QUALIFIER_BIT(devicecoherent) | QUALIFIER_BIT(queuefamilycoherent) |                    \
     QUALIFIER_BIT(workgroupcoherent) | QUALIFIER_BIT(subgroupcoherent) | QUALIFIER_BIT(shadercallcoherent))

/* The invocations for one patch count as a workgroup. */
static inline bool has_workgroups(Stage stage)
{
    return stage == STAGE_COMPUTE || stage == STAGE_TASK || stage == STAGE_MESH || stage == STAGE_TESS_CONTROL;
}

static inline bool has_vulkan_memory_model(const Program *program)
{
    return program->pragmas.vulkan_memory_model.begin || program->vulkan_memory_model_cause.begin;
}

#endif
