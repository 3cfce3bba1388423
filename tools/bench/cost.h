/* What one compile took. The stopwatch writes the bytes of this struct to its standard output. */
#ifndef TOOLS_BENCH_COST_H
#define TOOLS_BENCH_COST_H

#include <time.h>

typedef struct {
    double wall, processor; /* seconds */
    double memory;          /* the peak resident size in bytes; 0 if it was not measured */
    int status;             /* as from wait; 0 is success */
} Cost;

static inline double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
