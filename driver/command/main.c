/* The program's name chooses its dialect, because the short flags of glslc and glslang collide. */
#include <stdlib.h>
#include <unistd.h>

#include "driver/command/arguments.h"
#include "driver/command/job.h"

static bool wants_colour(const Command *command)
{
    if (command->colour != COLOUR_AUTOMATIC)
        return command->colour == COLOUR_ALWAYS;
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) && isatty(STDERR_FILENO);
}

static Status run(Command *command, const char *const *words)
{
    command->program = base_name(words[0]);
    command->is_glslang = strstr(command->program, "glslang");
    command->message_style = command->is_glslang ? MESSAGES_GLSLANG : MESSAGES_TEXT;
    command->message_stream = STDERR_FILENO;
    parse_arguments(command, words + 1);
    command->options.colour = wants_colour(command);
    protect_files(command);
    Status status = run_jobs(command);
    return status != STATUS_SUCCESS && !command->is_glslang ? STATUS_USAGE_OR_IO : status;
}

int main(int count, char **words)
{
    static jmp_buf escape;
    static Arena arena;
    static Command command = {.arena = &arena};
    arena = new_arena();
    arena.escape = &escape;
    if (setjmp(escape))
        exit_out_of_memory(command.message_style, "[");
    return count ? (int)run(&command, (const char *const *)words) : STATUS_USAGE_OR_IO;
}
