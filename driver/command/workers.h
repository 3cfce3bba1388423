/* The threads that compile beside the main one. Under make's jobserver, each needs a token, so that the whole build
 * runs no more jobs than its -j allows. The main thread runs on the token that started the process. */
#ifndef DRIVER_COMMAND_WORKERS_H
#define DRIVER_COMMAND_WORKERS_H

#include "driver/command/command.h"

typedef struct {
    Arena *arena;
    unsigned count, limit;
    struct Worker *started;
    Jobserver *jobserver; /* or NULL */
} Workers;

/* `thread` counts from 1. */
typedef void Work(void *user, unsigned thread);

/* Call this before any file is opened, or that might get a number which MAKEFLAGS gives to the jobserver. */
Workers plan_workers(const Command *command);
/* Does nothing if there is no token to be had now. */
void start_worker(Workers *workers, Work *work, void *user);
/* Waits until each has returned from its work, and gives the tokens back. */
void finish_workers(Workers *workers);

#endif
