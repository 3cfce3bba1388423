/* Linux, Android, macOS and the BSDs. */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64
#include "driver/system/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <sys/random.h>
#define MODIFIED st_mtimespec
#else
#define MODIFIED st_mtim
#endif

extern char **environ;

int main(int count, char **words)
{
    return count ? run_program((const char *const *)words) : EXIT_FAILURE;
}

static int outcome(long result)
{
    return result < 0 ? errno : 0;
}

/* Paths */

const char *path_separators(void)
{
    return "/";
}

size_t drive_length(const char *path)
{
    (void)path;
    return 0;
}

bool is_null_device(const char *path)
{
    return strcmp(path, "/dev/null") == 0;
}

const char *absolute_path(Arena *arena, const char *path)
{
    return real_path(arena, path);
}

const char *real_path(Arena *arena, const char *path)
{
    return realpath(path, NEW_ARRAY(arena, char, PATH_MAX));
}

const char *own_path(Arena *arena)
{
    char *path = NEW_ARRAY(arena, char, PATH_MAX + 1);
#ifdef __APPLE__
    return _NSGetExecutablePath(path, &(uint32_t){PATH_MAX}) == 0 ? absolute_path(arena, path) : NULL;
#else
    return readlink("/proc/self/exe", path, PATH_MAX) < 0 ? NULL : path;
#endif
}

/* Files */

int open_stream(const char *path, OpenMode mode, int *stream)
{
    static const int flags[] = {
        [OPEN_TO_READ] = O_RDONLY, [OPEN_TO_APPEND] = O_WRONLY | O_APPEND, [OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL};
    return outcome(*stream = open(path, flags[mode] | O_CLOEXEC, 0666));
}

int close_stream(int stream)
{
    return outcome(close(stream));
}

int read_some(int stream, void *bytes, size_t *size)
{
    ssize_t result = read(stream, bytes, *size);
    *size = (size_t)result;
    return outcome(result);
}

int write_all(int stream, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(stream, (const char *)bytes + done, size - done);
        int error = outcome(written);
        if (error == EFBIG)
            signal(SIGXFSZ, SIG_IGN); /* if it is held back, it would end the process before the message */
        if (error)
            return error;
        done += (size_t)written;
    }
    return 0;
}

static int convert_status(int result, const struct stat *found, FileStatus *status)
{
    if (result == 0)
        *status = (FileStatus){{(uint64_t)found->st_dev, found->st_ino},
                               (uint64_t)found->st_size,
                               (uint64_t)found->MODIFIED.tv_sec * 1000000000 + (uint64_t)found->MODIFIED.tv_nsec,
                               found->st_mode & 0777,
                               S_ISREG(found->st_mode)};
    return outcome(result);
}

int examine_stream(int stream, FileStatus *status)
{
    struct stat found;
    return convert_status(fstat(stream, &found), &found, status);
}

int examine_path(const char *path, FileStatus *status)
{
    struct stat found;
    return convert_status(stat(path, &found), &found, status);
}

/* A link into /proc, as behind /dev/stdout, names a file that a process holds open, so renaming another over it would
 * lose the output. */
static bool is_descriptor_link(const char *path)
{
    return strncmp(path, "/proc/", strlen("/proc/")) == 0 || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0;
}

int follow_links(Arena *arena, const char **path, FileStatus *status)
{
    enum { MOST_LINKS = 40 };
    for (int i = 0; i < MOST_LINKS; i++) {
        struct stat found;
        int error = convert_status(lstat(*path, &found), &found, status);
        if (!error && is_descriptor_link(*path))
            status->is_regular = false;
        if (error || !S_ISLNK(found.st_mode) || is_descriptor_link(*path))
            return error;
        char *target = NEW_ARRAY(arena, char, PATH_MAX + 1);
        if (readlink(*path, target, PATH_MAX) < 0)
            return errno;
        const char *slash = target[0] == '/' ? NULL : strrchr(*path, '/');
        *path = slash ? arena_format(arena, "%.*s/%s", (int)(slash - *path), *path, target) : target;
    }
    return ELOOP;
}

void list_folder(Arena *arena, const char *path, EntryVisitor *visit, void *user)
{
    DIR *folder = opendir(path);
    struct stat found;
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (entry->d_name[0] != '.' && fstatat(dirfd(folder), entry->d_name, &found, AT_SYMLINK_NOFOLLOW) == 0 &&
            (S_ISDIR(found.st_mode) || S_ISREG(found.st_mode)))
            visit(user, arena_string(arena, entry->d_name, strlen(entry->d_name)), S_ISDIR(found.st_mode));
    if (folder)
        closedir(folder);
}

void copy_permissions(int stream, const FileStatus *model)
{
    fchmod(stream, (mode_t)model->permissions);
}

int replace_file(const char *replacement, const char *path)
{
    return outcome(rename(replacement, path));
}

void remove_file(const char *path)
{
    unlink(path);
}

bool prepare_colour(void)
{
    return isatty(STANDARD_ERROR);
}

/* Only the main thread calls this. */
void hold_interruptions(bool hold)
{
    static sigset_t before;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, hold ? &all : &before, hold ? &before : NULL);
}

uint32_t unique_number(void)
{
    uint32_t number;
    return getentropy(&number, sizeof number) == 0 ? number : (uint32_t)getpid();
}

/* Threads */

struct Monitor {
    pthread_mutex_t lock;
    pthread_cond_t change;
};

struct Thread {
    pthread_t handle;
    void (*work)(void *user);
    void *user;
};

Monitor *new_monitor(Arena *arena)
{
    Monitor *monitor = NEW(arena, Monitor);
    pthread_mutex_init(&monitor->lock, NULL);
    pthread_cond_init(&monitor->change, NULL);
    return monitor;
}

void enter_monitor(Monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

void leave_monitor(Monitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

void await_change(Monitor *monitor)
{
    pthread_cond_wait(&monitor->change, &monitor->lock);
}

void announce_change(Monitor *monitor)
{
    pthread_cond_broadcast(&monitor->change);
}

static void *run_thread(void *user)
{
    Thread *thread = user;
    thread->work(thread->user);
    return NULL;
}

/* The thread takes no signals, so that the main one alone can hold them back. */
int start_thread(Arena *arena, void (*work)(void *user), void *user, Thread **thread)
{
    *thread = NEW(arena, Thread);
    **thread = (Thread){.work = work, .user = user};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    hold_interruptions(true);
    int error = pthread_create(&(*thread)->handle, &attributes, run_thread, *thread);
    hold_interruptions(false);
    pthread_attr_destroy(&attributes);
    return error;
}

void join_thread(Thread *thread)
{
    pthread_join(thread->handle, NULL);
}

unsigned count_processors(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (unsigned)count : 1;
}

struct Jobserver {
    int ends[2]; /* of a pipe */
};

static bool is_pipe(long stream)
{
    struct stat found;
    return stream > STANDARD_ERROR && stream <= INT_MAX && fstat((int)stream, &found) == 0 && S_ISFIFO(found.st_mode);
}

/* The name is "fifo:PATH", or "R,W" with the numbers of two streams that the process has inherited. */
Jobserver *open_jobserver(Arena *arena, const char *name)
{
    static const char fifo[] = "fifo:";
    char *comma;
    long reader = strtol(name, &comma, 10), writer = *comma == ',' ? strtol(comma + 1, NULL, 10) : -1;
    if (strncmp(name, fifo, strlen(fifo)) == 0)
        reader = writer = open(name + strlen(fifo), O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (!is_pipe(reader) || !is_pipe(writer))
        return NULL;
    return arena_copy(arena, &(Jobserver){{(int)reader, (int)writer}}, sizeof(Jobserver));
}

/* If another job takes the token between the two calls, the read may wait until some job ends. That is only slower. */
bool take_token(Jobserver *jobserver, char *token)
{
    return poll(&(struct pollfd){jobserver->ends[0], POLLIN}, 1, 0) == 1 && read(jobserver->ends[0], token, 1) == 1;
}

void return_token(Jobserver *jobserver, char token)
{
    write_all(jobserver->ends[1], &token, 1);
}

/* Other programs. Each array is by the number of a standard stream. */

enum { STREAM_COUNT = 3, READ_SIZE = 65536 };

static int spawn(const char *program, const char *const *words, const int *streams, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    /* A worker thread blocks every signal, and the child would inherit that. */
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    signal(SIGCHLD, SIG_DFL); /* a parent that ignores it would leave no status to wait for */
    int error = posix_spawnp(process, program, &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* The streams are sockets: they need no room on a disk, and writing to a closed one raises no signal. Children start
 * one at a time, so that none inherits another's. */
static int start_child(const char *program, const char *const *words, struct pollfd *ends, pid_t *process)
{
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&starting);
    int theirs[STREAM_COUNT], count = 0, error = 0;
    for (int pair[2]; count < STREAM_COUNT && !(error = outcome(socketpair(AF_UNIX, SOCK_STREAM, 0, pair))); count++) {
        fcntl(pair[0], F_SETFD, FD_CLOEXEC);
        fcntl(pair[1], F_SETFD, FD_CLOEXEC);
        fcntl(pair[0], F_SETFL, O_NONBLOCK);
        ends[count] = (struct pollfd){pair[0], count == STANDARD_INPUT ? POLLOUT : POLLIN};
        theirs[count] = pair[1];
    }
    if (count == STREAM_COUNT)
        error = spawn(program, words, theirs, process);
    for (int i = 0; i < count; i++) {
        close(theirs[i]);
        if (error)
            close(ends[i].fd);
    }
    pthread_mutex_unlock(&starting);
    return error;
}

/* Moves some bytes over one stream, and returns whether there may be more. */
static bool transfer(Arena *arena, Child *child, int stream, int end, int *error)
{
    if (stream == STANDARD_INPUT) { /* a child that stops reading says why in its status */
        ssize_t sent = send(end, child->input, child->input_size, MSG_NOSIGNAL);
        if (sent < 0)
            return errno == EAGAIN;
        child->input = (const char *)child->input + sent;
        return child->input_size -= (size_t)sent;
    }
    char buffer[READ_SIZE];
    size_t size = sizeof buffer;
    if ((*error = read_some(end, buffer, &size)))
        return false;
    text_append(arena, stream == STANDARD_OUTPUT ? &child->output : &child->errors, buffer, size);
    return size;
}

static int converse(Arena *arena, Child *child, struct pollfd *ends)
{
    int error = 0;
    for (int open_count = STREAM_COUNT; open_count;) {
        if (poll(ends, STREAM_COUNT, -1) < 0)
            error = errno;
        for (int i = 0; i < STREAM_COUNT; i++) {
            if (ends[i].fd < 0 || !(error || (ends[i].revents && !transfer(arena, child, i, ends[i].fd, &error))))
                continue;
            close(ends[i].fd);
            ends[i].fd = -1;
            open_count--;
        }
    }
    return error;
}

int run_child(Arena *arena, Child *child)
{
    const char *nearby = child->folder ? arena_format(arena, "%s%s", child->folder, child->words[0]) : "";
    struct pollfd ends[STREAM_COUNT];
    pid_t process = 0;
    int status, error = start_child(access(nearby, X_OK) == 0 ? nearby : child->words[0], child->words, ends, &process);
    if (error)
        return error;
    error = converse(arena, child, ends);
    if (waitpid(process, &status, 0) < 0)
        return errno;
    child->succeeded = status == 0;
    return error;
}
