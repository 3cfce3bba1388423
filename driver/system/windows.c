/* Windows 7 and later. Names go through the wide functions, since the others depend on the code page. Streams are the C
 * library's descriptors. */
#define WIN32_LEAN_AND_MEAN
#include "driver/system/system.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

#include "base/hash.h"
#include "driver/allocator.h"

enum { LONGEST_PATH = 32767, CHUNK_BYTES = 65536 };

typedef struct {
    wchar_t text[LONGEST_PATH + 1];
} WidePath;

static int last_error(void)
{
    static const struct {
        DWORD code;
        int error;
    } errors[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT}, {ERROR_PATH_NOT_FOUND, ENOENT},    {ERROR_INVALID_NAME, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},  {ERROR_BAD_NETPATH, ENOENT},       {ERROR_BAD_PATHNAME, ENOENT},
        {ERROR_DIRECTORY, ENOTDIR},     {ERROR_FILE_EXISTS, EEXIST},       {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_ACCESS_DENIED, EACCES},  {ERROR_SHARING_VIOLATION, EACCES}, {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_DISK_FULL, ENOSPC},      {ERROR_NOT_ENOUGH_MEMORY, ENOMEM}, {ERROR_BAD_EXE_FORMAT, ENOEXEC},
        {ERROR_NO_DATA, EPIPE},         {ERROR_BROKEN_PIPE, EPIPE},        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (errors[i].code == GetLastError())
            return errors[i].error;
    return EIO;
}

static char *narrow(Arena *arena, const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = NEW_ARRAY(arena, char, size + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

/* What is too long becomes empty, and so names nothing. */
static wchar_t *widen(const char *text, WidePath *wide)
{
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide->text, LONGEST_PATH))
        wide->text[0] = 0;
    return wide->text;
}

/* Past MAX_PATH, a path must be absolute and have the prefix \\?\. */
static const wchar_t *widen_path(const char *path, WidePath *wide)
{
    static const wchar_t local[] = L"\\\\?\\", remote[] = L"\\\\?\\UNC";
    WidePath full;
    DWORD length = GetFullPathNameW(widen(path, wide), LONGEST_PATH, full.text, NULL);
    if (length < MAX_PATH || length + COUNT_OF(remote) > LONGEST_PATH || wcsncmp(full.text, local, wcslen(local)) == 0)
        return wide->text;
    bool is_remote = full.text[0] == L'\\';
    return wcscat(wcscpy(wide->text, is_remote ? remote : local), full.text + is_remote);
}

int wmain(int count, wchar_t **wide_words)
{
    static jmp_buf escape;
    static Arena arena;
    arena = (Arena){.allocator = system_allocator, .escape = &escape};
    if (setjmp(escape) || !count)
        return EXIT_FAILURE;
    for (int stream = STANDARD_INPUT; stream <= STANDARD_ERROR; stream++)
        _setmode(stream, _O_BINARY);
    char **words = NEW_ARRAY(&arena, char *, count + 1);
    for (int i = 0; i < count; i++)
        words[i] = narrow(&arena, wide_words[i]);
    char *suffix = strrchr(words[0], '.');
    if (suffix && _stricmp(suffix, ".exe") == 0)
        *suffix = '\0';
    return run_program((const char *const *)words);
}

/* Paths */

const char *path_separators(void)
{
    return "/\\";
}

size_t drive_length(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
}

bool is_null_device(const char *path)
{
    return _stricmp(path, "NUL") == 0 || _stricmp(path, "\\\\.\\NUL") == 0;
}

const char *absolute_path(Arena *arena, const char *path)
{
    WidePath wide, full;
    DWORD length = GetFullPathNameW(widen(path, &wide), LONGEST_PATH, full.text, NULL);
    return length && length < LONGEST_PATH ? narrow(arena, full.text) : NULL;
}

const char *own_path(Arena *arena)
{
    WidePath path;
    return GetModuleFileNameW(NULL, path.text, LONGEST_PATH) ? narrow(arena, path.text) : NULL;
}

/* Files */

static HANDLE handle_of(int stream)
{
    return (HANDLE)_get_osfhandle(stream); /* NOLINT(performance-no-int-to-ptr) */
}

/* Nothing is locked, so that an editor may save a file meanwhile. */
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    WidePath wide;
    return CreateFileW(widen_path(path, &wide), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       disposition, flags, NULL);
}

int open_stream(const char *path, OpenMode mode, int *stream)
{
    WidePath wide;
    HANDLE handle = open_handle(path, mode == OPEN_TO_READ ? GENERIC_READ : GENERIC_WRITE,
                                mode == OPEN_NEW ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL);
    if (handle != INVALID_HANDLE_VALUE)
        return (*stream = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT)) < 0 ? errno : 0;
    int error = last_error();
    DWORD attributes = GetFileAttributesW(widen_path(path, &wide));
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : error;
}

int close_stream(int stream)
{
    return _close(stream) < 0 ? errno : 0;
}

int read_some(int stream, void *bytes, size_t *size)
{
    DWORD done = 0;
    bool succeeded = ReadFile(handle_of(stream), bytes, (DWORD)*size, &done, NULL);
    *size = done;
    return succeeded || GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF ? 0 : last_error();
}

/* Returns how many bytes were written. A console takes UTF-16, in pieces that split no character. */
static DWORD write_to_console(HANDLE console, const char *text, size_t size)
{
    enum { MOST_CHARACTERS = 4096, MOST_CONTINUATIONS = 3 };
    DWORD taken = size < MOST_CHARACTERS ? (DWORD)size : MOST_CHARACTERS, done;
    for (int i = 0; i < MOST_CONTINUATIONS && taken < size && (text[taken] & 0xc0) == 0x80; i++)
        taken--;
    wchar_t wide[MOST_CHARACTERS];
    int length = MultiByteToWideChar(CP_UTF8, 0, text, (int)taken, wide, MOST_CHARACTERS);
    return WriteConsoleW(console, wide, (DWORD)length, &done, NULL) ? taken : 0;
}

int write_all(int stream, const void *bytes, size_t size)
{
    HANDLE handle = handle_of(stream);
    DWORD mode, written = 0;
    bool is_console = GetConsoleMode(handle, &mode);
    for (const char *next = bytes; size; next += written, size -= written)
        if (is_console ? !(written = write_to_console(handle, next, size))
                       : !WriteFile(handle, next, (DWORD)size, &written, NULL))
            return last_error();
    return 0;
}

/* What cannot be examined is no regular file. */
static void examine_handle(HANDLE handle, FileStatus *status)
{
    BY_HANDLE_FILE_INFORMATION found;
    *status = (FileStatus){0};
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &found))
        return;
    status->identity =
        (FileIdentity){found.dwVolumeSerialNumber, (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow};
    status->size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    status->modified = (uint64_t)found.ftLastWriteTime.dwHighDateTime << 32 | found.ftLastWriteTime.dwLowDateTime;
    status->is_regular = !(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

int examine_stream(int stream, FileStatus *status)
{
    examine_handle(handle_of(stream), status);
    return 0;
}

int examine_path(const char *path, FileStatus *status)
{
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (handle == INVALID_HANDLE_VALUE)
        return last_error();
    examine_handle(handle, status);
    CloseHandle(handle);
    return 0;
}

const char *real_path(Arena *arena, const char *path)
{
    WidePath real;
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD length = GetFinalPathNameByHandleW(handle, real.text, LONGEST_PATH, 0);
    CloseHandle(handle);
    if (!length || length >= LONGEST_PATH) /* the drivers of some virtual disks cannot tell */
        return absolute_path(arena, path);
    /* It is \\?\C:\folder or \\?\UNC\host\share. */
    const char *name = narrow(arena, real.text + wcslen(L"\\\\?\\"));
    return strncmp(name, "UNC\\", strlen("UNC\\")) == 0 ? arena_join(arena, "\\", name + strlen("UNC"), "") : name;
}

/* To examine a named pipe would be to connect to it. */
int follow_links(Arena *arena, const char **path, FileStatus *status)
{
    WidePath wide;
    *status = (FileStatus){0};
    if (is_null_device(*path) || _strnicmp(*path, "\\\\.\\pipe\\", strlen("\\\\.\\pipe\\")) == 0)
        return 0;
    int error = examine_path(*path, status);
    if (error || !status->is_regular || !(GetFileAttributesW(widen_path(*path, &wide)) & FILE_ATTRIBUTE_REPARSE_POINT))
        return error;
    HANDLE handle = open_handle(*path, 0, OPEN_EXISTING, 0);
    error = GetFinalPathNameByHandleW(handle, wide.text, LONGEST_PATH, 0) ? 0 : last_error();
    CloseHandle(handle);
    if (!error)
        *path = narrow(arena, wide.text);
    return error;
}

void list_folder(Arena *arena, const char *path, EntryVisitor *visit, void *user)
{
    WidePath wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen_path(arena_format(arena, "%s/*", path), &wide), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do
        if (entry.cFileName[0] != L'.' && !(entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT))
            visit(user, narrow(arena, entry.cFileName), entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    while (FindNextFileW(search, &entry));
    FindClose(search);
}

/* A new file has the permissions of its folder, as the old one most likely had. */
void copy_permissions(int stream, const FileStatus *model)
{
    (void)stream, (void)model;
}

static bool set_size(HANDLE file, uint64_t size)
{
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    return SetFileInformationByHandle(file, FileEndOfFileInfo, &end, sizeof end);
}

/* The size comes first, so that a full disk, or a mapping of the file, stops this before anything has changed. */
static int copy_contents(HANDLE source, HANDLE target)
{
    FileStatus status;
    examine_handle(source, &status);
    if (!set_size(target, status.size))
        return last_error();
    char buffer[CHUNK_BYTES];
    for (DWORD size = 1, written; size;)
        if (!ReadFile(source, buffer, sizeof buffer, &size, NULL) || !WriteFile(target, buffer, size, &written, NULL))
            return last_error();
    return 0;
}

static int overwrite_file(const char *replacement, const char *path)
{
    HANDLE source = open_handle(replacement, GENERIC_READ, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL);
    if (source == INVALID_HANDLE_VALUE)
        return last_error();
    HANDLE target = open_handle(path, GENERIC_WRITE, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL);
    int error = target == INVALID_HANDLE_VALUE ? last_error() : copy_contents(source, target);
    if (target != INVALID_HANDLE_VALUE)
        CloseHandle(target);
    CloseHandle(source);
    if (!error)
        remove_file(replacement);
    return error;
}

/* No file can be renamed over one that is open. A virus scanner soon lets go, so that is waited for. A program that
 * reloads shaders may never, so after a moment the file is overwritten, if that program lets others write to it. */
int replace_file(const char *replacement, const char *path)
{
    enum { OVERWRITING_PAUSE_MS = 16, LONGEST_PAUSE_MS = 512 };
    WidePath from, to;
    for (DWORD pause = 1;
         !MoveFileExW(widen_path(replacement, &from), widen_path(path, &to), MOVEFILE_REPLACE_EXISTING); pause *= 2) {
        int error = last_error();
        if (error == EACCES && pause >= OVERWRITING_PAUSE_MS && !overwrite_file(replacement, path))
            return 0;
        if (error != EACCES || pause > LONGEST_PAUSE_MS)
            return error;
        Sleep(pause);
    }
    return 0;
}

void remove_file(const char *path)
{
    WidePath wide;
    DeleteFileW(widen_path(path, &wide));
}

/* A console before Windows 10 refuses the mode. */
bool prepare_colour(void)
{
    DWORD mode;
    HANDLE console = handle_of(STANDARD_ERROR);
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static SRWLOCK interruptions = SRWLOCK_INIT;

/* This runs on a thread of its own, and the process ends when it returns. */
static BOOL WINAPI delay_interruption(DWORD kind)
{
    (void)kind;
    AcquireSRWLockExclusive(&interruptions);
    return FALSE;
}

void hold_interruptions(bool hold)
{
    (hold ? AcquireSRWLockExclusive : ReleaseSRWLockExclusive)(&interruptions);
    SetConsoleCtrlHandler(delay_interruption, hold);
}

uint32_t unique_number(void)
{
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    return hash_combine(GetCurrentProcessId(), (uint64_t)now.QuadPart);
}

/* Threads */

struct Monitor {
    SRWLOCK lock; /* both are ready when zeroed */
    CONDITION_VARIABLE change;
};

struct Thread {
    HANDLE handle;
    void (*work)(void *user);
    void *user;
};

Monitor *new_monitor(Arena *arena)
{
    return NEW(arena, Monitor);
}

void enter_monitor(Monitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

void leave_monitor(Monitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

void await_change(Monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->change, &monitor->lock, INFINITE, 0);
}

void announce_change(Monitor *monitor)
{
    WakeAllConditionVariable(&monitor->change);
}

static DWORD WINAPI run_thread(void *user)
{
    Thread *thread = user;
    thread->work(thread->user);
    return 0;
}

int start_thread(Arena *arena, void (*work)(void *user), void *user, Thread **thread)
{
    *thread = NEW(arena, Thread);
    **thread = (Thread){NULL, work, user};
    (*thread)->handle =
        CreateThread(NULL, THREAD_STACK_BYTES, run_thread, *thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return (*thread)->handle ? 0 : last_error();
}

void join_thread(Thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

unsigned count_processors(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

/* On Windows the jobserver is a named semaphore, and its tokens are all alike. */
Jobserver *open_jobserver(Arena *arena, const char *name)
{
    (void)arena;
    return OpenSemaphoreA(SYNCHRONIZE | SEMAPHORE_MODIFY_STATE, FALSE, name);
}

bool take_token(Jobserver *jobserver, char *token)
{
    *token = '+';
    return WaitForSingleObject(jobserver, 0) == WAIT_OBJECT_0;
}

void return_token(Jobserver *jobserver, char token)
{
    (void)token;
    ReleaseSemaphore(jobserver, 1, NULL);
}

/* Other programs. Each array is by the number of a standard stream. */

enum { STREAM_COUNT = 3 };

/* Not in the current folder, where CreateProcess would look, and where a project could have put anything. */
static bool find_program(Arena *arena, const Child *child, WidePath *program)
{
    WidePath name, folders;
    widen(arena_format(arena, "%s.exe", child->words[0]), &name);
    if (child->folder &&
        SearchPathW(widen(child->folder, &folders), name.text, NULL, LONGEST_PATH, program->text, NULL))
        return true;
    DWORD length = GetEnvironmentVariableW(L"PATH", folders.text, LONGEST_PATH);
    return length && length < LONGEST_PATH &&
           SearchPathW(folders.text, name.text, NULL, LONGEST_PATH, program->text, NULL);
}

/* Children start one at a time, so that none inherits another's pipes. */
static int start_child(const wchar_t *program, wchar_t *line, HANDLE *ends, PROCESS_INFORMATION *process)
{
    static SRWLOCK starting = SRWLOCK_INIT;
    AcquireSRWLockExclusive(&starting);
    HANDLE theirs[STREAM_COUNT];
    int count = 0;
    while (count < STREAM_COUNT &&
           (count == STANDARD_INPUT ? CreatePipe(&theirs[count], &ends[count], NULL, CHUNK_BYTES)
                                    : CreatePipe(&ends[count], &theirs[count], NULL, CHUNK_BYTES)))
        SetHandleInformation(theirs[count++], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    bool started =
        count == STREAM_COUNT &&
        CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, NULL,
                       &(STARTUPINFOW){sizeof(STARTUPINFOW), .dwFlags = STARTF_USESTDHANDLES, .hStdInput = theirs[0],
                                       .hStdOutput = theirs[1], .hStdError = theirs[2]},
                       process);
    int error = started ? 0 : last_error();
    for (int i = 0; i < count; i++) {
        CloseHandle(theirs[i]);
        if (!started)
            CloseHandle(ends[i]);
    }
    ReleaseSRWLockExclusive(&starting);
    return error;
}

/* A pipe blocks, so each has a thread. Only the caller's may use the arena: errors past the room for them are lost. */
typedef struct {
    const Child *child;
    HANDLE ends[STREAM_COUNT];
    char errors[CHUNK_BYTES];
    DWORD error_size;
} Conversation;

static void feed_input(void *user)
{
    Conversation *conversation = user;
    DWORD done;
    WriteFile(conversation->ends[STANDARD_INPUT], conversation->child->input, (DWORD)conversation->child->input_size,
              &done, NULL);
    CloseHandle(conversation->ends[STANDARD_INPUT]);
}

static void collect_errors(void *user)
{
    Conversation *conversation = user;
    char byte;
    for (DWORD size; ReadFile(conversation->ends[STANDARD_ERROR], &byte, 1, &size, NULL);)
        if (size && byte != '\r' && conversation->error_size < CHUNK_BYTES)
            conversation->errors[conversation->error_size++] = byte;
    CloseHandle(conversation->ends[STANDARD_ERROR]);
}

/* The inverse of what a stream in text mode does. */
static void remove_returns(Text *text)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < text->count; i++)
        if (text->items[i] != '\r' || text->items[i + 1] != '\n')
            text->items[kept++] = text->items[i];
    text->count = kept;
}

static int converse(Arena *arena, Child *child, Conversation *conversation)
{
    Thread *feeder, *collector;
    int error = start_thread(arena, feed_input, conversation, &feeder);
    if (error || (error = start_thread(arena, collect_errors, conversation, &collector)))
        return error;
    char buffer[CHUNK_BYTES];
    for (DWORD size; ReadFile(conversation->ends[STANDARD_OUTPUT], buffer, sizeof buffer, &size, NULL);)
        text_append(arena, &child->output, buffer, size);
    CloseHandle(conversation->ends[STANDARD_OUTPUT]);
    join_thread(feeder);
    join_thread(collector);
    text_append(arena, &child->errors, conversation->errors, conversation->error_size);
    if (child->prints_text)
        remove_returns(&child->output);
    return 0;
}

/* A child's C library splits its command line again. There, backslashes are escapes only before a quotation mark. */
static void append_quoted(Arena *arena, Text *line, const char *word)
{
    text_append(arena, line, "\"", 1);
    for (size_t backslashes = 0;; word++) {
        for (size_t i = 0; (*word == '"' || !*word) && i < backslashes + (*word == '"'); i++)
            text_append(arena, line, "\\", 1);
        if (!*word)
            break;
        text_append(arena, line, word, 1);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
    text_append(arena, line, "\" ", 2);
}

int run_child(Arena *arena, Child *child)
{
    WidePath program, wide_line;
    if (!find_program(arena, child, &program))
        return ENOENT;
    Text line = {0};
    for (const char *const *word = child->words; *word; word++)
        append_quoted(arena, &line, *word);
    Conversation *conversation = NEW(arena, Conversation);
    conversation->child = child;
    PROCESS_INFORMATION process = {0};
    int error = start_child(program.text, widen(line.items, &wide_line), conversation->ends, &process);
    if (error)
        return error;
    if ((error = converse(arena, child, conversation)))
        TerminateProcess(process.hProcess, EXIT_FAILURE);
    DWORD status;
    WaitForSingleObject(process.hProcess, INFINITE);
    child->succeeded = GetExitCodeProcess(process.hProcess, &status) && status == 0;
    CloseHandle(process.hProcess);
    CloseHandle(process.hThread);
    return error;
}
