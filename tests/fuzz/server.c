/* Fuzzes the language server: it opens the shader, and gets each kind of request at some place in it. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "clients/server/features/features.h"
#include "clients/server/server.h"
#include "tests/fuzz/input.h"

static Server server = {.encoding = ENCODING_UTF16,
                        .markdown = {true, true, true},
                        .wants_symbol_tree = true,
                        .wants_inactive_regions = true};

/* The file is two folders deep, because the server looks for its includers from the folder above its own. */
static JsonValue *make_parameters(const Sample *input, uint32_t choice)
{
    uint32_t line = 0, column = 0;
    for (size_t i = 0; i < choice % (input->length + 1); i++) {
        line += input->source[i] == '\n';
        column = input->source[i] == '\n' ? 0 : column + 1;
    }
    JsonValue *position = json_pack("{line: %u, character: %u}", line, column);
    return json_pack("{textDocument: {uri: %s, version: %d, text: %s}, position: %p, range: {start: %p, end: %p}, "
                     "newName: %s, query: %s}",
                     arena_format(&server.arena, "file:///nowhere/shaders/input.%s", input->options.stage), 1,
                     arena_string(&server.arena, input->source, input->length), position, position, position, "renamed",
                     "a");
}

/* A refusal is an answer too. */
static void ask(Handler *handle, const Sample *input, uint32_t choice)
{
    jmp_buf escape;
    server.arena = new_arena();
    server.arena.escape = &escape;
    if (!setjmp(escape))
        handle(&server, make_parameters(input, choice));
    end_message(&server);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static Handler *const requests[] = {hover,
                                        complete,
                                        help_with_signature,
                                        find_definition,
                                        rename_symbol,
                                        find_references,
                                        list_code_actions,
                                        list_symbols,
                                        list_highlights,
                                        list_semantic_tokens,
                                        list_inlay_hints,
                                        find_workspace_symbols};
    Sample input;
    /* The server would look for included files on the disk. */
    if (!read_sample(&input, bytes, size) || memmem(bytes, size, "include", strlen("include")))
        return 0;
    keep_json_in(&server.arena);
    uint32_t choice = hash_text(input.source, input.length);
    ask(open_document, &input, 0);
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        ask(requests[i], &input, choice = hash_combine(choice, i));
    ask(close_document, &input, 0);
    return 0;
}

/* For the system's file, whose main is not used. */
int run_program(const char *const *words)
{
    (void)words;
    abort();
}
