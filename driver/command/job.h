/* A job compiles one input, or all of them if they are linked, and holds the outputs until they are written. */
#ifndef DRIVER_COMMAND_JOB_H
#define DRIVER_COMMAND_JOB_H

#include "driver/command/command.h"
#include "driver/command/file_cache.h"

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

typedef struct Run Run;

typedef struct {
    const Command *command;
    Run *run;
    const Input *inputs;
    uint32_t input_count;
    Arena arena;
    FileCache *files; /* these two are NULL outside a batch */
    glslcc_scan_cache *scan_cache;
    VECTOR(SourceFile *) sources; /* the inputs come first */
    SourceIndex index;
    glslcc_result result;
    VECTOR(Output) outputs;
    Strings batch_targets; /* whose dependencies go in the batch's depfile */
    Status status;
    const char *log;         /* the compiler's messages, in the command's style; or NULL */
    const char *failure;     /* what went wrong outside the compiler, or NULL */
    const char *tool_report; /* what SPIRV-Tools had to say about that, or NULL */
    bool is_out_of_memory, wrote_cached_file;
} Job;

/* job.c. compile_job writes nothing and prints nothing, so that jobs may be compiled in any order. */
void compile_job(Job *job);
/* Keeps only what delivering needs, so that a job which waits for its turn is small. */
void release_compiler_memory(Job *job);
void deliver_job(Job *job);
void release_job(Job *job);
int read_for_job(Job *job, const char *path, File *file);
/* Returns false, for the caller to pass on. */
bool fail_job(Job *job, Status status, const char *format, ...) PRINTF_LIKE(3);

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

/* memory.c. The pool is for one thread, until share_pool. */
Arena new_pooled_arena(void);
void share_pool(Arena *arena);

/* messages.c */
void format_messages(Job *job);
void print_messages(Job *job);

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
    return stream_name(input->path);
}

#endif
