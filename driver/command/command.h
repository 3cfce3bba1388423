/* The command line is a client of the library. A dialect parses its arguments into a Command; each input then
 * becomes a Job, or all become one if they are linked. A job is compiled to outputs in memory, on any thread, and
 * delivered in the order of the inputs. For example:
 *
 *     glslc -c -MD a.vert b.frag
 *
 * has the Inputs {a.vert, a.vert.spv, a.vert.spv.d} and {b.frag, b.frag.spv, b.frag.spv.d}, and so two jobs, each of
 * which writes a depfile and a module. */
#ifndef DRIVER_COMMAND_COMMAND_H
#define DRIVER_COMMAND_COMMAND_H

#include "driver/command/file.h"
#include "driver/glslcc.h"

typedef enum { PRODUCT_MODULE, PRODUCT_ASSEMBLY, PRODUCT_PREPROCESSED, PRODUCT_DEPENDENCIES, PRODUCT_NONE } Product;
typedef enum { FORMAT_BINARY, FORMAT_NUMBERS, FORMAT_INITIALIZER, FORMAT_HEXADECIMAL, FORMAT_HEADER } ModuleFormat;
typedef enum { MESSAGES_TEXT, MESSAGES_GLSLANG, MESSAGES_JSON } MessageStyle;
typedef enum { COLOUR_AUTOMATIC, COLOUR_ALWAYS, COLOUR_NEVER } Colour;

/* glslang's exit statuses. glslc's dialect makes 1 of every failure. */
typedef enum { STATUS_SUCCESS, STATUS_USAGE_OR_IO, STATUS_COMPILE, STATUS_LINK } Status;

typedef VECTOR(const char *) Strings;

/* In every path, "-" is the standard input or output. */
typedef struct {
    const char *path;
    const char *stage;            /* or NULL, to leave it to the library */
    const char *output;           /* NULL if nothing is written */
    const char *depfile, *target; /* NULL if no dependencies are written */
} Input;

typedef struct Command {
    Arena *arena;
    const char *program; /* as messages call it */
    bool is_glslang;

    /* Unless this is NULL, it takes the reason for a failure, which then leaves by the arena's escape. */
    const char **complaint;

    /* For the language server, which reads commands and does not carry them out. */
    const char *folder; /* where relative paths start, with its last separator; or NULL */
    int (*read_source)(void *user, Arena *arena, const char *path, File *file); /* in place of read_file */
    void *read_user;

    VECTOR(Input) inputs;
    Strings include_folders;
    Strings preludes;                     /* of -include */
    VECTOR(FileIdentity) protected_files; /* inputs, which no output may overwrite */
    glslcc_options options;

    Product product;
    ModuleFormat format;
    const char *variable_name;
    const char *reflection_path;
    bool links; /* the inputs are one job, and each stage's module goes to the outputs of that stage's first input */
    bool absolute_paths;
    bool phony_targets;
    bool validate;
    bool print_assembly; /* as well as writing the module */

    MessageStyle message_style;
    Colour colour;
    bool quiet, silent, print_columns;
    bool logs_to_output; /* glslang's messages go to the standard output */
    const char *warning; /* about the command line itself, or NULL */
    unsigned thread_count;

    const char *batch_path;      /* of --batch. Then the inputs and outputs are left for its lines to settle */
    const char *batch_depfile;   /* named outside the batch, so that it covers every line */
    const char *batch_target;    /* of its rule, or NULL for the lines' own */
    const struct Command *batch; /* of a line: the command that has those three */
} Command;

static inline bool is_batch_depfile(const Command *line, const char *path)
{
    return path && line->batch && line->batch->batch_depfile && strcmp(path, line->batch->batch_depfile) == 0;
}

/* Print a message, which may be NULL, and ignore a failure to write it. say() writes to the standard error. */
void say_to(int stream, const char *text);
void say(const char *text);

/* Whether the standard error is a terminal that takes escape sequences. */
bool is_terminal(void);
/* A line on that terminal which the next one replaces. It must be erased before anything else is written there. */
void show_progress(const char *format, ...) PRINTF_LIKE(1);
void erase_progress(void);

/* Reports a mistake in the command line itself, and ends the process. */
_Noreturn void fail(const Command *command, const char *format, ...) PRINTF_LIKE(2);

/* To the standard output. Failure ends the process. */
void print(const Command *command, const char *text);
_Noreturn void print_and_exit(const Command *command, const char *text);

/* A file of arguments or limits. Failure ends the process. */
File read_settings_file(Command *command, const char *path);
void require_plain_text(const Command *command, const char *path, const char *text, size_t length);

/* An arena on malloc. The caller sets its escape, which is taken only when memory runs out. */
Arena new_arena(void);
#define OUT_OF_MEMORY_IN_JSON "\n  {\"severity\": \"error\", \"message\": \"out of memory\", \"notes\": []}"
_Noreturn void exit_out_of_memory(MessageStyle style);

#endif
