/* Rewrites of a module whose functions have all been lowered. Each serves one option, or works around one tool that
 * reads the module, so lowering need not know of it. For example, -finvert-y adds this before each return of a
 * vertex shader's `main`:
 *
 *     gl_Position.y = -gl_Position.y;
 *
 * spvgen.c says when each of them runs, and each file opens with its reason. */
#ifndef SPVGEN_TRANSFORM_TRANSFORM_H
#define SPVGEN_TRANSFORM_TRANSFORM_H

#include "spvgen/ir/module.h"

void copy_relaxed_parameters(Module *module);  /* parameter_copies.c */
void invert_position(Module *module);          /* position.c */
void zero_derivatives(Module *module);         /* derivatives.c */
void remove_sampler_arguments(Module *module); /* samplers.c */
void declare_imports(Module *module);          /* imports.c */

#endif
