/* The lowering that only some stages need. Both run once every function has been lowered. */
#ifndef SPVGEN_LOWER_STAGE_H
#define SPVGEN_LOWER_STAGE_H

#include "spvgen/lower/emitter.h"

/* Negates gl_Position.y wherever a vertex leaves the shader. */
void invert_position(Emitter *emitter);

/* GL_NV_compute_shader_derivatives, 4.4.1.4: without a derivative group, every derivative is zero. */
void zero_derivatives(Emitter *emitter);

#endif
