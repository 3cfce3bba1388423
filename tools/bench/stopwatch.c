/* Runs a command silently and reports its cost. It is a small program of its own because Linux counts the parent's
 * resident size in a child's peak, and the benchmark has libshaderc loaded. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/bench/cost.h"

enum { MOST_SECONDS = 60 };

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int count, char **arguments)
{
    int report = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), silence = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (count < 2 || dup2(silence, STDOUT_FILENO) < 0 || dup2(silence, STDERR_FILENO) < 0 ||
        setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS + 1}) != 0)
        return 1;
    Cost cost = {0};
    struct rusage usage;
    pid_t child;
    double start = seconds_on(CLOCK_MONOTONIC);
    if (posix_spawn(&child, arguments[1], NULL, NULL, arguments + 1, environ) != 0 ||
        wait4(child, &cost.status, 0, &usage) != child)
        return 1;
    cost.wall = seconds_on(CLOCK_MONOTONIC) - start;
    cost.processor = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    cost.memory = 1024.0 * (double)usage.ru_maxrss;
    return write(report, &cost, sizeof cost) != sizeof cost;
}
