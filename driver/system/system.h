/* All that the programs need of the operating system. posix.c and windows.c each supply the whole of it. Text and paths
 * are UTF-8, streams are binary, and a function that can fail returns 0, or the errno that says why. */
#ifndef DRIVER_SYSTEM_SYSTEM_H
#define DRIVER_SYSTEM_SYSTEM_H

#include "base/vector.h"

/* The program supplies this, and the system's entry point calls it. The first word is its name, and NULL ends them. */
int run_program(const char *const *words);

/* Paths */

/* The characters that end a folder's name. */
const char *path_separators(void);
/* The length of a drive's letter and colon at the start, on a system that has drives. */
size_t drive_length(const char *path);
bool is_null_device(const char *path);
/* These return NULL if they cannot tell. */
const char *absolute_path(Arena *arena, const char *path);
/* The same for every spelling of an existing file or folder: links are followed, and letters have the disk's case. */
const char *real_path(Arena *arena, const char *path);
const char *own_path(Arena *arena);

/* Files */

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };
typedef enum { OPEN_TO_READ, OPEN_TO_APPEND, OPEN_NEW } OpenMode;

/* The same for every path that leads to one file. */
typedef struct {
    uint64_t device, number;
} FileIdentity;

typedef struct {
    FileIdentity identity;
    uint64_t size;
    uint64_t modified; /* in the system's own units */
    unsigned permissions;
    bool is_regular;
} FileStatus;

int open_stream(const char *path, OpenMode mode, int *stream);
int close_stream(int stream);
/* `size` is the room at `bytes`, and becomes the number read: 0 at the end. */
int read_some(int stream, void *bytes, size_t *size);
int write_all(int stream, const void *bytes, size_t size);
int examine_stream(int stream, FileStatus *status);
int examine_path(const char *path, FileStatus *status);
/* Changes `path` to that of the file which its links lead to, even if there is none yet, and examines that. */
int follow_links(Arena *arena, const char **path, FileStatus *status);
/* Shows each entry of a folder, but for links and those whose names begin with a dot. */
typedef void EntryVisitor(void *user, const char *name, bool is_folder);
void list_folder(Arena *arena, const char *path, EntryVisitor *visit, void *user);
void copy_permissions(int stream, const FileStatus *model);
/* In one step, so that no reader sees a part of either file; but on Windows one that is held open is overwritten. */
int replace_file(const char *replacement, const char *path);
void remove_file(const char *path);

/* Whether the standard error is a terminal that takes colours. */
bool prepare_colour(void);
/* Keeps Ctrl-C and its like from ending the process, until this is called with false. */
void hold_interruptions(bool hold);
/* A number for naming temporary files, which differs between processes and between calls. */
uint32_t unique_number(void);

/* Threads */

/* A lock, and a way to wait for a change in what it guards. */
typedef struct Monitor Monitor;
typedef struct Thread Thread;

Monitor *new_monitor(Arena *arena);
void enter_monitor(Monitor *monitor);
void leave_monitor(Monitor *monitor);
void await_change(Monitor *monitor);
void announce_change(Monitor *monitor);

enum { THREAD_STACK_BYTES = 8 * 1024 * 1024 };
int start_thread(Arena *arena, void (*work)(void *user), void *user, Thread **thread);
void join_thread(Thread *thread);
unsigned count_processors(void);

/* GNU make's store of tokens, one for each job that may run. `name` is as MAKEFLAGS has it. NULL if it is out of reach.
 */
typedef struct Jobserver Jobserver;
Jobserver *open_jobserver(Arena *arena, const char *name);
/* Returns false at once if there is none. */
bool take_token(Jobserver *jobserver, char *token);
void return_token(Jobserver *jobserver, char token);

/* Other programs */

typedef struct {
    const char *const *words; /* the first is its name, without a suffix */
    const char *folder;       /* where to look before PATH, with its last separator; or NULL */
    const void *input;
    size_t input_size;
    bool prints_text; /* then lines end as they do on POSIX */
    Text output, errors;
    bool succeeded;
} Child;

int run_child(Arena *arena, Child *child);

#endif
