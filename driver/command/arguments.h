/* The parser of both dialects. It looks each argument up in flag_table.h and calls that row's handler. */
#ifndef DRIVER_COMMAND_ARGUMENTS_H
#define DRIVER_COMMAND_ARGUMENTS_H

#include "base/name.h"
#include "driver/command/command.h"
#include "driver/command/flag.h"
#include "driver/command/flag_table.h"

typedef struct Flag Flag;

/* The arguments that remain, and the settings that mean something only once all have been read. */
typedef struct {
    Command *command;
    Arena *arena;
    const char *const *next; /* ends with NULL */
    const Flag *flag;        /* the one being handled */
    const char *argument;    /* as it was written */
    /* For each flag that has been tried: a bit for each character that follows the '-' in its spellings. Later
     * arguments pass over most flags by this. */
    uint64_t *initials;

    NameTable macros; /* what each -D has before its '=' */
    Text preamble;
    VECTOR(glslcc_limit) limits;
    VECTOR(glslcc_binding_base) binding_bases;
    VECTOR(glslcc_default_set) default_sets;
    VECTOR(glslcc_uniform_location) uniform_locations;
    VECTOR(glslcc_block_backing) backings;
    const char *stage, *output, *depfile, *target, *entry_point;
    bool has_client, compiles_each, writes_depfile, keep_names;
} Arguments;

typedef void FlagHandler(Arguments *arguments, const char *value);

/* A row of flag_table.h. */
struct Flag {
    Section section;
    const char *glslc, *glslang; /* their spellings; glslang's are NULL if they are the same */
    const char *value_name, *help;
    FlagHandler *handle;
    size_t detail; /* for a handler that serves several flags */
};

extern const Flag *const all_flags;
extern const size_t flag_count;

static inline const char *spellings_of(const Command *command, const Flag *flag)
{
    return command->is_glslang && flag->glslang ? flag->glslang : flag->glslc;
}

typedef struct {
    const char *usage;
    FlagHandler *add_input;
    void (*finish)(Arguments *arguments); /* names the outputs, once all the arguments have been read */
} Dialect;

extern const Dialect glslc_dialect, glslang_dialect;

/* `words` follow the program's name. A mistake ends the process, and so does a flag like --help. */
void parse_arguments(Command *command, const char *const *words);
/* Likewise, for the arguments of this process, which may start a batch. Returns them with response files expanded. */
const char *const *parse_own_arguments(Command *command, const char *const *words);
/* `outer_words` are what that returned. */
void parse_batch_line(Command *command, const char *const *outer_words, const char *const *words);

static inline const Dialect *dialect_of(const Command *command)
{
    return command->is_glslang ? &glslang_dialect : &glslc_dialect;
}

/* For handlers. */
const char *take_value(Arguments *arguments);
int64_t parse_integer(Arguments *arguments, const char *text, int64_t least, int64_t most);
/* The position of `value` among the choices, which are separated by spaces. */
unsigned parse_choice(Arguments *arguments, const char *value, const char *choices);
bool is_identifier(const char *text, size_t length);

/* flags.c */
const char *parse_stage(Arguments *arguments, const char *value);
void add_input(Arguments *arguments, const char *path);

/* bindings.c */
FlagHandler add_binding_base, add_default_set, add_uniform_location, set_first_uniform_location, set_uniform_block,
    set_counter_block, add_backing;

/* limits.c */
FlagHandler add_limits, add_limit_file, print_limits;
void use_glslang_limits(Arguments *arguments);

/* help.c */
FlagHandler print_help, print_extensions;
_Noreturn void exit_with_help(const Command *command, Status status);

/* response_file.c: replaces each @FILE with the words in it. Both lists end with NULL. */
const char *const *expand_response_files(Command *command, const char *const *words);
/* Adds the words of a text that is quoted as such a file is. `path` is where it comes from. */
void split_words(const Command *command, Strings *words, const char *text, const char *path);

#endif
