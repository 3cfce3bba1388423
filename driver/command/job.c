#include "driver/command/job.h"

#include "driver/json/json.h"

bool fail_job(Job *job, Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    job->failure = arena_format_list(&job->arena, format, arguments);
    va_end(arguments);
    job->status = status;
    return false;
}

int read_for_job(Job *job, const char *path, File *file)
{
    return job->files ? read_cached_file(job->files, path, file) : read_file(&job->arena, path, file);
}

static bool read_input(Job *job, const Input *input)
{
    SourceFile *source = NEW(&job->arena, SourceFile);
    const char *name = source->file.path = input_name(input);
    int error = is_standard_stream(input->path) ? read_stream(&job->arena, STANDARD_INPUT, &source->file)
                                                : read_for_job(job, name, &source->file);
    if (error)
        return fail_job(job, STATUS_USAGE_OR_IO, "cannot read '%s': %s", name, describe_read_error(&job->arena, error));
    const char *absolute = job->command->absolute_paths ? absolute_path(&job->arena, name) : NULL;
    source->file.path = absolute ? absolute : name;
    PUSH(&job->arena, &job->sources, source);
    return true;
}

static bool run_compiler(Job *job)
{
    glslcc_options options = job->command->options;
    options.include = find_include;
    options.include_user = job;
    options.names_flags = true;
    options.scan_cache = job->scan_cache;
    if (job->command->message_style == MESSAGES_GLSLANG)
        options.log_style = job->command->print_columns ? GLSLCC_LOG_GLSLANG_COLUMNS : GLSLCC_LOG_GLSLANG;
    glslcc_source *sources = NEW_ARRAY(&job->arena, glslcc_source, job->input_count);
    for (uint32_t i = 0; i < job->input_count; i++) {
        const File *file = &job->sources.items[i]->file;
        sources[i] = (glslcc_source){file->path, file->text.items, file->text.count, job->inputs[i].stage};
    }
    options.allocator =
        (glslcc_allocator){job->arena.allocator.allocate, job->arena.allocator.release, job->arena.allocator.user};
    job->result = glslcc_link(sources, job->input_count, &options);
    job->status = job->result.succeeded ? STATUS_SUCCESS : job->result.failed_to_link ? STATUS_LINK : STATUS_COMPILE;
    return job->result.succeeded;
}

static bool run_assembler(Job *job)
{
    glslcc_module *module = NEW(&job->arena, glslcc_module);
    job->result.modules = module;
    job->result.module_count = 1;
    return assemble_module(job, bytes_of(job->sources.items[0]->file.text), module);
}

static Bytes *add_output(Job *job, const char *path)
{
    PUSH(&job->arena, &job->outputs, (Output){path});
    return &LAST(&job->outputs).bytes;
}

static const Input *input_of(const Job *job, size_t module)
{
    return &job->inputs[job->result.module_count ? job->result.modules[module].first_source : 0];
}

static bool check_one_stage_each(Job *job)
{
    const glslcc_module *modules = job->result.modules;
    const char *first = input_of(job, 0)->output;
    if (job->result.module_count < 2 || !first || strcmp(first, input_of(job, 1)->output) != 0 ||
        is_standard_stream(first) || is_null_device(first))
        return true;
    return fail_job(job, STATUS_USAGE_OR_IO, "'%s' can hold one stage, but the inputs have both %s and %s: %s", first,
                    modules[0].stage, modules[1].stage,
                    job->command->is_glslang ? "leave out -o" : "compile with '-c --link'");
}

/* Stages that share a file have one rule there, with a target for each. */
static bool make_depfiles(Job *job)
{
    Strings targets = {0};
    size_t count = job->result.module_count ? job->result.module_count : 1;
    for (size_t i = 0; i < count && job->inputs->depfile; i++) {
        const Input *input = input_of(job, i);
        if (is_batch_depfile(job->command, input->depfile)) {
            PUSH(&job->arena, &job->batch_targets, input->target);
            continue;
        }
        PUSH(&job->arena, &targets, input->target);
        if (i + 1 < count && strcmp(input->depfile, input_of(job, i + 1)->depfile) == 0)
            continue;
        if (!format_dependencies(job, &targets, add_output(job, input->depfile)))
            return false;
        targets.count = 0;
    }
    return true;
}

static Bytes format_reflection(Job *job)
{
    const char **paths = NEW_ARRAY(&job->arena, const char *, job->input_count);
    for (uint32_t i = 0; i < job->input_count; i++)
        paths[i] = input_name(&job->inputs[i]);
    Json json = {.arena = &job->arena};
    write_reflection(&json, NULL, &job->result, paths);
    return bytes_of(json.text);
}

static bool make_module_outputs(Job *job, const glslcc_module *module)
{
    const Command *command = job->command;
    const char *path = job->inputs[module->first_source].output;
    if ((command->validate && !validate_module(job, module)) ||
        (command->print_assembly && !disassemble_module(job, module, add_output(job, "-"))))
        return false;
    if (path && command->product == PRODUCT_ASSEMBLY)
        return disassemble_module(job, module, add_output(job, path));
    if (path)
        *add_output(job, path) = format_module(job, module);
    return true;
}

/* The products come last, so that a build never sees one beside stale dependencies. */
static void make_outputs(Job *job)
{
    const Command *command = job->command;
    const glslcc_result *result = &job->result;
    if (!check_one_stage_each(job) || !make_depfiles(job))
        return;
    if (command->reflection_path)
        *add_output(job, command->reflection_path) = format_reflection(job);
    if (result->query_text)
        *add_output(job, "-") = (Bytes){result->query_text, strlen(result->query_text)};
    if (command->product == PRODUCT_PREPROCESSED && job->inputs->output)
        *add_output(job, job->inputs->output) = (Bytes){result->preprocessed, result->preprocessed_length};
    for (size_t i = 0; i < result->module_count && make_module_outputs(job, &result->modules[i]);)
        i++;
}

static bool read_inputs(Job *job)
{
    for (uint32_t i = 0; i < job->input_count; i++)
        if (!read_input(job, &job->inputs[i]))
            return false;
    return true;
}

/* As in glslc, assembly is already past the step at which -S, -E and -M stop. */
void compile_job(Job *job)
{
    if (read_inputs(job) &&
        (is_assembly(job->inputs) ? job->command->product == PRODUCT_MODULE && run_assembler(job) : run_compiler(job)))
        make_outputs(job);
    format_messages(job);
}

void release_compiler_memory(Job *job)
{
    FOR_EACH(output, &job->outputs)
        output->bytes.data = arena_copy(&job->arena, output->bytes.data, output->bytes.size);
    glslcc_release(&job->result);
}

void deliver_job(Job *job)
{
    if (job->status == STATUS_SUCCESS)
        write_outputs(job);
    print_messages(job);
}

void release_job(Job *job)
{
    glslcc_release(&job->result);
    arena_release(&job->arena);
}
