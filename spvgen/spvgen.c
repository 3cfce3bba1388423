#include "spvgen/spvgen.h"

#include "spvgen/analysis/nonuniform.h"
#include "spvgen/analysis/precise.h"
#include "spvgen/debug/debug.h"
#include "spvgen/lower/program.h"
#include "spvgen/optimize/optimize.h"
#include "spvgen/transform/transform.h"

Module *generate_module(Context *context, Program *program)
{
    const Options *options = &context->options;
    Module *module = lower_program(context, program);
    if (options->combine_samplers)
        remove_sampler_arguments(module);
    if (options->invert_y)
        invert_position(module);
    if (program->workgroup_size && !program->has_derivatives && !is_library(program))
        zero_derivatives(module);
    if (promotes_variables(options))
        promote_variables(module);
    mark_precise(module);
    if (options->optimization) {
        remove_dead_code(module);
        simplify_control_flow(module);
    }
    copy_relaxed_parameters(module);
    mark_nonuniform(module, module->has_nonuniform ? trace_variables(module) : (FlowEdges){0});
    if (is_library(program) && module->functions.count)
        declare_imports(module);
    if (module->debug) {
        mark_module(module);
        add_debug_info(module);
    }
    sweep_module(module);
    check_module_limits(module);
    derive_requirements(module);
    return module;
}
