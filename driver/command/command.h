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

typedef struct {
    Arena *arena;
    const char *program; /* as messages call it */
    bool is_glslang;

    /* For the language server, which reads commands and does not carry them out. */
    const char **complaint; /* takes the reason for a failure, which then leaves by the arena's escape */
    const char *folder;     /* where relative paths start, with its last separator; or NULL */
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
    int message_stream;
    unsigned thread_count;
} Command;

/* Print a message, which may be NULL, and ignore a failure to write it. say() writes to the standard error.
 */
void say_to(int stream, const char *text);
void say(const char *text);

/* Report a mistake in the command line itself. fail() ends the process. */
_Noreturn void fail(const Command *command, const char *format, ...) PRINTF_LIKE(2);
void warn(const Command *command, const char *message);

/* To the standard output. Failure ends the process. */
void print(const Command *command, const char *text);
_Noreturn void print_and_exit(const Command *command, const char *text);

/* A file of arguments or limits. Failure ends the process. */
File read_settings_file(Command *command, const char *path);

/* An arena on malloc. The caller sets its escape, which is taken only when memory runs out. */
Arena new_arena(void);
/* In JSON the error must join the array of messages: `opening` is the "[" or "," that goes before it. */
_Noreturn void exit_out_of_memory(MessageStyle style, const char *opening);

#endif
