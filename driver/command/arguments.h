/* Each dialect is a table of flags. One parser reads them all, and --help is printed from the same rows. */
#ifndef DRIVER_COMMAND_ARGUMENTS_H
#define DRIVER_COMMAND_ARGUMENTS_H

#include "driver/command/command.h"

typedef struct Flag Flag;

/* The arguments that remain, and the settings that mean something only once all have been read. */
typedef struct {
    Command *command;
    Arena *arena;
    const char *const *next; /* ends with NULL */
    const Flag *flag;        /* the one being handled */
    const char *argument;    /* as it was written */

    Text preamble;
    VECTOR(glslcc_limit) limits;
    VECTOR(glslcc_binding_base) binding_bases;
    VECTOR(glslcc_default_set) default_sets;
    VECTOR(glslcc_uniform_location) uniform_locations;
    VECTOR(glslcc_block_backing) backings;
    const char *stage, *output, *depfile, *target, *entry_point;
    unsigned environment_spirv_version;
    bool has_client, compiles_each, writes_depfile, keep_names;
} Arguments;

typedef enum {
    VALUE_NONE,
    VALUE_JOINED,   /* -std=450 */
    VALUE_SEPARATE, /* --vn name */
    VALUE_EITHER,   /* -Ifolder or -I folder */
} ValueForm;

typedef void FlagHandler(Arguments *arguments, const char *value);

struct Flag {
    const char *spellings; /* separated by spaces; NULL ends a table */
    ValueForm form;
    const char *value_name;
    FlagHandler *handle;
    size_t detail;    /* for a handler that serves several flags */
    const char *help; /* a row without a handler is a heading; one without help is not listed */
};

/* The middle of a row that sets a bool of the Command, or stores its value in a string of the Arguments. */
#define SETS(field) VALUE_NONE, NULL, set_switch, offsetof(Command, field)
#define STORES(form, value_name, field) form, value_name, store_value, offsetof(Arguments, field)
FlagHandler set_switch, store_value;

typedef struct {
    const char *usage;
    const Flag *flags;
    FlagHandler *add_input;
    void (*finish)(Arguments *arguments);
} Dialect;

extern const Dialect glslc_dialect, glslang_dialect;
extern const Flag *const common_flags;
extern const Flag *const link_flags;

/* `words` follow the program's name. A mistake ends the process, and so does a flag like --help. */
void parse_arguments(Command *command, const char *const *words);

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

/* common_flags.c: what both dialects do, each under its own spelling. */
FlagHandler add_include_folder, define_macro, undefine_macro, set_stage, set_language_version, set_environment,
    set_optimization, set_debug_info, set_product, refuse_hlsl;
const char *parse_stage(Arguments *arguments, const char *value);
void add_input(Arguments *arguments, const char *path);

/* link_flags.c */
FlagHandler add_binding_base, add_uniform_location;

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
