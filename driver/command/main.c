/* The program's name chooses its dialect, because the short flags of glslc and glslang collide. */
#include <stdlib.h>

#include "driver/command/arguments.h"
#include "driver/command/run.h"

static Status run(Command *command, const char *const *words)
{
    command->program = base_name(words[0]);
    command->is_glslang = is_named_for(command->arena, command->program, "glslang");
    words = parse_own_arguments(command, words + 1);
    protect_files(command);
    Status status = run_command(command, words);
    return status != STATUS_SUCCESS && (!command->is_glslang || command->batch_path) ? STATUS_USAGE_OR_IO : status;
}

int run_program(const char *const *words)
{
    static jmp_buf escape;
    static Arena arena;
    static Command command = {.arena = &arena};
    arena = new_pooled_arena();
    arena.escape = &escape;
    if (setjmp(escape))
        exit_out_of_memory(command.message_style);
    return (int)run(&command, words);
}
