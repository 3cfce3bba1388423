/* Reads the file of --batch, and makes a command of each line. It holds only the lines at hand, so that memory does not
 * grow with their number, and so that a program can feed it through a pipe. */
#include <errno.h>
#include <inttypes.h>
#include <time.h>

#include "base/source.h"
#include "driver/command/arguments.h"
#include "driver/command/run.h"

enum { READ_BYTES = 65536, SECONDS_BEFORE_PROGRESS = 2 };

struct Batch {
    const Command *command;
    const char *const *words; /* those outside the file, with response files expanded */
    int stream;
    FileStatus status;
    bool has_ended;
    Text buffer;
    uint32_t taken; /* of the buffer */
    uint64_t line, bytes_taken;
    bool shows_progress;
    time_t next_progress;
};

static _Noreturn void fail_to_read(const Batch *batch, int error)
{
    fail(batch->command, "cannot read '%s': %s", stream_name(batch->command->batch_path), strerror(error));
}

Batch *open_batch(const Command *command, const char *const *words)
{
    Batch *batch = NEW(command->arena, Batch);
    *batch = (Batch){command, words, STANDARD_INPUT, .shows_progress = is_terminal(),
                     .next_progress = time(NULL) + SECONDS_BEFORE_PROGRESS};
    int error =
        is_standard_stream(command->batch_path) ? 0 : open_stream(command->batch_path, OPEN_TO_READ, &batch->stream);
    if (error || (error = examine_stream(batch->stream, &batch->status)))
        fail_to_read(batch, error);
    RESERVE(command->arena, &batch->buffer, READ_BYTES);
    return batch;
}

/* Lines */

/* Moves the unfinished line to the start of the buffer, and reads on. A last line gets the newline that it may lack. */
static void refill(Batch *batch)
{
    Text *buffer = &batch->buffer;
    buffer->count -= batch->taken;
    if (batch->taken)
        memmove(buffer->items, buffer->items + batch->taken, buffer->count);
    batch->taken = 0;
    RESERVE(batch->command->arena, buffer, READ_BYTES / 2);
    char *fresh = buffer->items + buffer->count;
    size_t size = buffer->capacity - buffer->count;
    int error = read_some(batch->stream, fresh, &size);
    if (error)
        fail_to_read(batch, error);
    if (!batch->line)
        require_plain_text(batch->command, stream_name(batch->command->batch_path), fresh, size < 4 ? size : 4);
    batch->has_ended = !size;
    if (batch->has_ended && buffer->count)
        fresh[size++] = '\n';
    buffer->count += (uint32_t)size;
}

/* Returns NULL if there is none. The text lasts until the next call. */
static char *take_line(Batch *batch, bool may_wait, size_t *length)
{
    char *end;
    while (!(end = memchr(batch->buffer.items + batch->taken, '\n', batch->buffer.count - batch->taken))) {
        if (batch->has_ended || !(may_wait || batch->status.is_regular))
            return NULL;
        refill(batch);
    }
    char *text = batch->buffer.items + batch->taken;
    batch->taken += (uint32_t)(end + 1 - text);
    batch->bytes_taken += (size_t)(end + 1 - text);
    end -= end > text && end[-1] == '\r';
    *end = '\0';
    if (!batch->line++ && strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    text += strspn(text, " \t\v\f\r");
    *length = (size_t)(end - text);
    return text;
}

/* Commands */

static void parse_line(const Batch *batch, Command *command, const char *text, size_t length)
{
    const char *path = stream_name(batch->command->batch_path);
    require_plain_text(command, path, text, length);
    Strings words = {0};
    split_words(command, &words, text, path);
    PUSH(command->arena, &words, NULL);
    parse_batch_line(command, batch->words, words.items);
    FOR_EACH(input, &command->inputs)
        if (is_standard_stream(input->path))
            fail(command, "a line of a batch cannot compile the standard input");
    PUSH(command->arena, &command->protected_files, batch->status.identity);
    FOR_EACH(identity, &batch->command->protected_files)
        PUSH(command->arena, &command->protected_files, *identity);
    protect_files(command);
}

/* A mistake in the line leaves by the arena's escape, with the run's complaint set. */
static void try_line(const Batch *batch, Run *run, const char *text, size_t length)
{
    jmp_buf escape;
    run->arena.escape = &escape;
    int reason = setjmp(escape);
    if (!reason)
        parse_line(batch, &run->command, text, length);
    else if (reason != ESCAPE_FATAL_ERROR)
        run->complaint = "out of memory";
    run->arena.escape = batch->command->arena->escape;
}

Run *read_batch_line(Batch *batch, bool may_wait)
{
    size_t length;
    const char *text;
    do
        text = take_line(batch, may_wait, &length);
    while (text && (!length || *text == '#'));
    if (!text)
        return NULL;
    const Command *outer = batch->command;
    Arena arena = new_pooled_arena();
    arena.escape = outer->arena->escape;
    Run *run = NEW(&arena, Run);
    *run = (Run){
        {&run->arena, outer->program, outer->is_glslang, &run->complaint, .batch = outer}, arena, .line = batch->line};
    try_line(batch, run, text, length);
    return run;
}

void show_batch_progress(Batch *batch, uint64_t line)
{
    if (!batch->shows_progress || time(NULL) < batch->next_progress)
        return;
    batch->next_progress = time(NULL) + 1;
    const char *program = batch->command->program;
    if (batch->status.is_regular && batch->status.size)
        show_progress("%s: line %" PRIu64 " of the batch, %" PRIu64 "%%", program, line,
                      100 * batch->bytes_taken / batch->status.size);
    else
        show_progress("%s: line %" PRIu64 " of the batch", program, line);
}
