/* Turns a linked stage into a SPIR-V module. The tree is lowered once, to instructions that are already SPIR-V, and
 * each later step rewrites those in place. For `x = a * 1 + b` in a fragment shader:
 *
 *     without -O                          with -O
 *     %1 = OpLoad %a                      %1 = OpLoad %a
 *     %2 = OpIMul %1 %int_1               %2 = OpLoad %b
 *     %3 = OpLoad %b                      %3 = OpIAdd %1 %2        and x, if it is a local, is now just %3
 *     %4 = OpIAdd %2 %3
 *          OpStore %x %4
 *
 * -fdump-ir lists the functions after each step, and -fverify-ir checks them. A build with assertions always does. */
#include "spvgen/spvgen.h"

#include "base/assert.h"
#include "spvgen/analysis/nonuniform.h"
#include "spvgen/analysis/precise.h"
#include "spvgen/debug/debug.h"
#include "spvgen/ir/inspect.h"
#include "spvgen/lower/program.h"
#include "spvgen/optimize/optimize.h"
#include "spvgen/transform/transform.h"

static void inspect(Module *module, const char *step)
{
    Context *context = module->context;
    if (context->options.dump_ir) {
        text_format(module->arena, &context->ir_dump, "%s== After %s\n", context->ir_dump.count ? "\n" : "", step);
        dump_functions(module, &context->ir_dump);
    }
    const char *fault = context->options.verify_ir || HAS_ASSERTIONS ? verify_module(module) : NULL;
    if (fault)
        report_fatal(context, NO_RANGE, "internal error: after %s, %s", step, fault);
}

#define RUN(step, module) (step(module), inspect(module, #step))

Module *generate_module(Context *context, Program *program)
{
    const Options *options = &context->options;
    Module *module = lower_program(context, program);
    inspect(module, "lower_program");
    if (options->combine_samplers)
        RUN(remove_sampler_arguments, module);
    if (options->invert_y)
        RUN(invert_position, module);
    if (program->workgroup_size && !program->has_derivatives && !is_library(program))
        RUN(zero_derivatives, module);
    if (promotes_variables(options))
        RUN(promote_variables, module);
    mark_precise(module);
    if (options->optimization) {
        RUN(remove_dead_code, module);
        RUN(simplify_control_flow, module);
    }
    if (module->has_relaxed)
        RUN(copy_relaxed_parameters, module);
    mark_nonuniform(module, module->has_nonuniform ? trace_variables(module) : (FlowEdges){0});
    if (is_library(program) && module->functions.count)
        RUN(declare_imports, module);
    if (module->debug) {
        mark_module(module);
        RUN(add_debug_info, module);
    }
    RUN(sweep_module, module);
    check_module_limits(module);
    derive_requirements(module);
    return module;
}
