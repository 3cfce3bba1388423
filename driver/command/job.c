#include "driver/command/job.h"

#include <unistd.h>

bool fail_job(Job *job, Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    job->failure = arena_format_list(&job->arena, format, arguments);
    va_end(arguments);
    job->status = status;
    return false;
}

static bool read_input(Job *job)
{
    SourceFile *source = NEW(&job->arena, SourceFile);
    const char *name = source->file.path = input_name(job->input);
    int error = is_standard_stream(job->input->path) ? read_descriptor(&job->arena, STDIN_FILENO, &source->file)
                                                     : read_file(&job->arena, name, &source->file);
    if (error)
        return fail_job(job, STATUS_USAGE_OR_IO, "cannot read '%s': %s", name, describe_read_error(&job->arena, error));
    PUSH(&job->arena, &job->sources, source);
    return true;
}

/* glslang notices a missing main only when it links. */
static Status status_of(const glslcc_result *result)
{
    if (result->succeeded)
        return STATUS_SUCCESS;
    for (size_t i = 0; i < result->diagnostic_count; i++)
        if (result->diagnostics[i].severity == GLSLCC_ERROR &&
            !strstr(result->diagnostics[i].message, "no 'main' function"))
            return STATUS_COMPILE;
    return STATUS_LINK;
}

static bool run_compiler(Job *job)
{
    glslcc_options options = job->command->options;
    options.stage = job->input->stage;
    options.include = find_include;
    options.include_user = job;
    const File *file = &job->sources.items[0]->file;
    job->result = glslcc_compile(file->path, file->text.items, file->text.count, &options);
    job->status = status_of(&job->result);
    return job->result.succeeded;
}

static Bytes *add_output(Job *job, const char *path)
{
    Output *output = &job->outputs[job->output_count++];
    output->path = path;
    return &output->bytes;
}

static bool make_product(Job *job, Bytes *bytes)
{
    if (job->command->product == PRODUCT_ASSEMBLY)
        return disassemble_module(job, bytes);
    *bytes = job->command->product == PRODUCT_PREPROCESSED
                 ? (Bytes){job->result.preprocessed, job->result.preprocessed_length}
                 : format_module(job);
    return true;
}

/* The product comes last, so that a build never sees it beside stale dependencies. */
static void make_outputs(Job *job)
{
    const Command *command = job->command;
    const Input *input = job->input;
    if (command->validate && !validate_module(job))
        return;
    if (input->depfile && !format_dependencies(job, add_output(job, input->depfile)))
        return;
    if (command->reflection_path)
        *add_output(job, command->reflection_path) = format_reflection(job);
    if (command->print_assembly && job->result.words && !disassemble_module(job, add_output(job, "-")))
        return;
    if (input->output)
        make_product(job, add_output(job, input->output));
}

void compile_job(Job *job)
{
    if (read_input(job) && run_compiler(job))
        make_outputs(job);
}

void deliver_job(Job *job)
{
    if (job->status == STATUS_SUCCESS)
        write_outputs(job);
    print_messages(job);
    glslcc_release(&job->result);
    arena_release(&job->arena);
}
