/* A run is one command being carried out: the program's own, or one line of a batch. With
 *
 *     glslcc -O --batch list.txt          list.txt:   a.frag -DFOG -o fog.spv
 *                                                     -c b.vert c.vert
 *
 * batch.c makes two runs, each from '-O' and a line. schedule.c makes one job of the first and two of the second. */
#ifndef DRIVER_COMMAND_RUN_H
#define DRIVER_COMMAND_RUN_H

#include "driver/command/job.h"

struct Run {
    Command command;
    Arena arena;           /* of a line: it holds the run itself */
    const char *complaint; /* why the line is no command, or NULL */
    uint64_t line;         /* its number; 0 outside a batch */
    bool has_printed_json;
    Status status; /* of its first job that failed */
};

/* schedule.c: compiles and delivers every input, and returns the first status that is not a success. `words` are the
 * program's arguments. */
Status run_command(const Command *command, const char *const *words);

/* batch.c. A batch that cannot be read ends the process. */
typedef struct Batch Batch;
Batch *open_batch(const Command *command, const char *const *words);
/* Returns NULL at the end. Unless it `may_wait`, it also does so if a pipe has not sent the next line yet. */
Run *read_batch_line(Batch *batch, bool may_wait);
/* Tells a terminal how far the batch has come, if it takes long. */
void show_batch_progress(Batch *batch, uint64_t line);

/* messages.c */
void print_out_of_memory(Run *run);
void end_messages(Run *run);

/* depfile.c: the one rule for all the lines of a batch that share its depfile. */
typedef struct {
    NameTable targets_seen, prerequisites_seen;
    Strings targets, prerequisites;
} BatchRule;

void add_to_batch_rule(const Command *command, BatchRule *rule, const Job *job);
bool format_batch_rule(Job *job, BatchRule *rule, Bytes *bytes);

#endif
