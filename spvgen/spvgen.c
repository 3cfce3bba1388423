#include "spvgen/spvgen.h"

#include "spvgen/lower/emitter.h"

Module *generate_module(Context *context, Program *program)
{
    Module *module = lower_program(context, program);
    sweep_module(module);
    derive_requirements(module);
    return module;
}
