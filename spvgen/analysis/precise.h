/* `precise` (GLSL 4.60, 4.9) forbids a driver to fuse or reorder the arithmetic behind a value.
 *
 * The rule: every operation whose result can flow into something precise is decorated NoContraction. A value flows
 * through operands, through memory, and into and out of calls:
 *
 *     float t = a * b;               NoContraction, although t is not precise
 *     precise float r = t + c;       NoContraction
 */
#ifndef SPVGEN_ANALYSIS_PRECISE_H
#define SPVGEN_ANALYSIS_PRECISE_H

#include "spvgen/ir/module.h"

/* Walks back from the module's `precise_values`, once every function has been lowered. */
void mark_precise(Module *module);

#endif
