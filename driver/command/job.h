/* A job compiles one input, or all of them if they are linked, and holds the outputs until they are written. */
#ifndef DRIVER_COMMAND_JOB_H
#define DRIVER_COMMAND_JOB_H

#include "base/map.h"
#include "base/name.h"
#include "driver/command/command.h"

typedef struct {
    const void *data;
    size_t size;
} Bytes;

typedef struct {
    const char *path;
    Bytes bytes;
} Output;

typedef struct SourceFile {
    File file;
    const struct SourceFile *includer; /* the first that included it; NULL for the shader itself */
    struct SourceFile *other_link;     /* the same file, as found in another folder */
} SourceFile;

/* Finds the files that have been read. Several paths may lead to one. */
typedef struct {
    NameTable paths;
    Map by_path, by_identity;
} SourceIndex;

/* What the jobs' messages have in common: in JSON they make one array. */
typedef struct {
    MessageStyle style;
    bool any_printed;
} Messages;

typedef struct {
    const Command *command;
    Messages *messages;
    const Input *inputs;
    uint32_t input_count;
    Arena arena;
    VECTOR(SourceFile *) sources; /* the inputs come first */
    SourceIndex index;
    glslcc_result result;
    VECTOR(Output) outputs;
    Status status;
    const char *failure; /* what went wrong outside the compiler, or NULL */
    bool is_out_of_memory;
    const char *tool_report; /* what SPIRV-Tools had to say about that, or NULL */
} Job;

/* job.c. compile_job writes nothing and prints nothing, so that jobs may be compiled in any order. */
void compile_job(Job *job);
void deliver_job(Job *job);
/* Returns false, for the caller to pass on. */
bool fail_job(Job *job, Status status, const char *format, ...) PRINTF_LIKE(3);

/* schedule.c: compiles and delivers every input, and returns the first status that is not a success. */
Status run_jobs(const Command *command);

/* include.c: the library's include callback, with the Job as its user. */
glslcc_included_file find_include(void *user, const char *requested, const char *includer, bool angled);

/* output.c */
void protect_files(Command *command);
void write_outputs(Job *job);

/* tools.c */
bool validate_module(Job *job, const glslcc_module *module);
bool disassemble_module(Job *job, const glslcc_module *module, Bytes *assembly);
bool assemble_module(Job *job, Bytes assembly, glslcc_module *module);

/* depfile.c */
bool format_dependencies(Job *job, const Strings *targets, Bytes *rule);

/* format.c */
Bytes format_module(Job *job, const glslcc_module *module);

/* memory.c */
Allocator single_use_allocator(Arena *arena);

/* messages.c */
void print_messages(Job *job);
void end_messages(const Messages *messages);

static inline Bytes bytes_of(Text text)
{
    return (Bytes){text.items, text.count};
}

static inline bool is_assembly(const Input *input)
{
    return has_suffix(input->path, ".spvasm");
}

static inline const char *input_name(const Input *input)
{
    return is_standard_stream(input->path) ? "<stdin>" : input->path;
}

#endif
