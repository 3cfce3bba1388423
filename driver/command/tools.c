/* Validation, assembly and disassembly run SPIRV-Tools' programs, so that a plain compile loads none of that code. */
#include "base/options.h"
#include "base/source.h"
#include "driver/command/job.h"

static Child tool_for(const char *const *words, const glslcc_module *module)
{
    return (Child){words, .input = module->words, .input_size = module->word_count * sizeof(uint32_t)};
}

/* Runs the tool that is installed beside this program, or else the one on PATH. */
static bool start_tool(Job *job, Child *tool)
{
    const char *self = own_path(&job->arena);
    tool->folder = self ? path_beside(&job->arena, self, "") : NULL;
    int error = run_child(&job->arena, tool);
    return !error ||
           fail_job(job, STATUS_USAGE_OR_IO, "cannot run %s, from SPIRV-Tools: %s", tool->words[0], strerror(error));
}

static bool take_verdict(Job *job, const Child *tool, const glslcc_module *module)
{
    if (tool->succeeded)
        return true;
    job->tool_report = tool->errors.items;
    return fail_job(job, STATUS_COMPILE, "%s rejects the module of '%s'", tool->words[0],
                    input_name(&job->inputs[module->first_source]));
}

/* --target-spv may go past the environment's version of SPIR-V. The module is then validated for the oldest Vulkan that
 * has its version. */
static const char *validation_environment(Job *job)
{
    const glslcc_options *options = &job->command->options;
    unsigned version = options->spirv_version, needed = first_vulkan_version(version);
    if (options->opengl ||
        options->export_functions) /* a library is valid in neither Vulkan nor OpenGL, only as plain SPIR-V */
        return version == 10 && !options->export_functions ? "opengl4.5"
                                                           : arena_format(&job->arena, "spv1.%u", version % 10);
    if (version == 14 && options->vulkan_version < needed)
        return "vulkan1.1spv1.4";
    return arena_format(&job->arena, "vulkan1.%u",
                        (needed > options->vulkan_version ? needed : options->vulkan_version) % 10);
}

/* These options of spirv-val allow optional features of a device, such as the scalar layout. An older spirv-val lacks
 * the last option, so it is passed only after validation has failed without it. */
bool validate_module(Job *job, const glslcc_module *module)
{
    const char *words[] = {"spirv-val",
                           "--target-env",
                           validation_environment(job),
                           "--scalar-block-layout",
                           "--workgroup-scalar-block-layout",
                           "-",
                           NULL,
                           NULL};
    Child first = tool_for(words, module), second = first;
    if (!start_tool(job, &first))
        return false;
    if (first.succeeded || !first.errors.count || !strstr(first.errors.items, "Image Operand Offset"))
        return take_verdict(job, &first, module);
    words[COUNT_OF(words) - 2] = "--allow-offset-texture-operand";
    return start_tool(job, &second) &&
           take_verdict(job, second.succeeded || second.errors.count ? &second : &first, module);
}

bool disassemble_module(Job *job, const glslcc_module *module, Bytes *assembly)
{
    Child tool = tool_for((const char *[]){"spirv-dis", "--no-color", "-", NULL}, module);
    tool.prints_text = true;
    if (!start_tool(job, &tool))
        return false;
    *assembly = bytes_of(tool.output);
    return take_verdict(job, &tool, module);
}

bool assemble_module(Job *job, Bytes assembly, glslcc_module *module)
{
    const char *version = arena_format(&job->arena, "spv1.%u", job->command->options.spirv_version % 10);
    size_t mark = strncmp(assembly.data, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    Child tool = {(const char *[]){"spirv-as", "--target-env", version, "-", "-o", "-", NULL},
                  .input = (const char *)assembly.data + mark, .input_size = assembly.size - mark};
    if (!start_tool(job, &tool) || !take_verdict(job, &tool, module))
        return false;
    module->words = arena_copy(&job->arena, tool.output.items, tool.output.count);
    module->word_count = tool.output.count / sizeof(uint32_t);

    return true;
}
