/* -fzero-init: rewrites a linked stage so that what GLSL leaves undefined until it is written starts as zero. That is
 * each local, private variable, 'out' parameter and output, and the result of a function that ends without 'return'.
 *
 *     out vec4 colour;                        void main() {
 *     void main() {                   =>          colour = vec4(0);
 *         float sum;                              float sum = 0.0; */
#ifndef SEMA_LINK_ZERO_INIT_H
#define SEMA_LINK_ZERO_INIT_H

#include "sema/analyzer/unit.h"

void initialize_to_zero(Unit *unit);

#endif
