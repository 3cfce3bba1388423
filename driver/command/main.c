/* The program's name chooses its dialect, because the short flags of glslc and glslang collide. */
#include <stdlib.h>

#include "driver/command/arguments.h"
#include "driver/command/job.h"

static bool wants_colour(const Command *command)
{
    if (command->colour == COLOUR_NEVER)
        return false;
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return (prepare_colour() && !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0)) ||
           command->colour == COLOUR_ALWAYS;
}

static Status run(Command *command, const char *const *words)
{
    command->program = base_name(words[0]);
    command->is_glslang = is_named_for(command->arena, command->program, "glslang");
    command->message_style = command->is_glslang ? MESSAGES_GLSLANG : MESSAGES_TEXT;
    command->message_stream = STANDARD_ERROR;
    parse_arguments(command, words + 1);
    command->options.colour = wants_colour(command);
    protect_files(command);
    Status status = run_jobs(command);
    return status != STATUS_SUCCESS && !command->is_glslang ? STATUS_USAGE_OR_IO : status;
}

int run_program(const char *const *words)
{
    static jmp_buf escape;
    static Arena arena;
    static Command command = {.arena = &arena};
    arena = new_arena();
    arena.escape = &escape;
    if (setjmp(escape))
        exit_out_of_memory(command.message_style, "[");
    return (int)run(&command, words);
}
