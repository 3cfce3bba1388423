/* For work on the compiler: a listing of the functions, and a check of the invariants that the passes rely on. Both
 * work between any two steps, when the module is not yet SPIR-V that other tools could read. */
#ifndef SPVGEN_IR_INSPECT_H
#define SPVGEN_IR_INSPECT_H

#include "spvgen/ir/module.h"

/* dump.c. Ids are those of the compiler, which stay the same from step to step. A constant shows as its value. */
void dump_instruction(const Module *module, const Instruction *instruction, Text *out);
void dump_functions(const Module *module, Text *out);

/* verify.c. Returns a message about the first broken invariant, or NULL. */
const char *verify_module(const Module *module);

#endif
