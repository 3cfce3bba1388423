#define _GNU_SOURCE
#include "tests/fuzz/refusal_kind.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/name.h"

enum { MOST_LISTED = 400, MOST_KINDS = 1 << 18 };

static Kind listed[MOST_LISTED];
static unsigned listed_count;

Span find_line(const Shader *shader, unsigned number)
{
    const char *begin = shader->text + HEADER_SIZE, *end = strchrnul(begin, '\n');
    for (; number > 1 && *end; number--)
        end = strchrnul(begin = end + 1, '\n');
    return (Span){(size_t)(begin - shader->text), (size_t)(end - shader->text)};
}

void read_listed_kinds(const char *manual)
{
    FILE *file = fopen(manual, "r");
    if (!file) {
        perror(manual);
        exit(2);
    }
    bool is_in_section = false;
    for (char line[4000]; fgets(line, sizeof line, file);) {
        if (strncmp(line, "## ", 3) == 0)
            is_in_section = strcmp(line, "## Errors that glslc does not give\n") == 0;
        if (!is_in_section || line[0] != '|')
            continue;
        char *rest = line + 1, *cell = strsep(&rest, "|");
        while (strsep(&cell, "`") && cell && listed_count < MOST_LISTED)
            listed[listed_count++].pattern = strdup(strsep(&cell, "`"));
    }
    fclose(file);
}

unsigned report_unconfirmed_kinds(void)
{
    unsigned count = 0;
    for (const Kind *kind = listed; kind < listed + listed_count; kind++)
        if (!kind->accepted) {
            printf("The manual lists this, but no case has it that libshaderc accepts: %s\n", kind->pattern);
            count++;
        }
    return count;
}

static Kind *find_listed(const char *message)
{
    for (Kind *kind = listed; kind < listed + listed_count; kind++)
        if (fnmatch(kind->pattern, message, FNM_NOESCAPE) == 0)
            return kind;
    return NULL;
}

/* A kind is known by a hash of its message's words. Numbers never count, and quoted words only if the language has
 * them. */
static Kind *find_unlisted(const char *message, bool counts_quoted)
{
    static Kind kinds[MOST_KINDS];
    static uint32_t hashes[MOST_KINDS];
    uint32_t hash = counts_quoted;
    for (bool is_quoted = false; *message; message++) {
        size_t length = 0;
        while (isalnum((unsigned char)message[length]) || message[length] == '_')
            length++;
        is_quoted ^= *message == '\'';
        if (!length)
            continue;
        const Word *word = find_word(message, length);
        bool is_plain = !is_quoted && word == words && !isdigit((unsigned char)*message);
        if (is_plain || (counts_quoted && word != words))
            hash = hash_combine(hash, hash_text(message, length));
        message += length - 1;
    }
    hash |= 1u << 31;
    uint32_t slot = hash % MOST_KINDS;
    for (unsigned probes = 0; hashes[slot] && hashes[slot] != hash && probes < 64; probes++)
        slot = (slot + 1) % MOST_KINDS;
    hashes[slot] = hash;
    return &kinds[slot];
}

/* A message that quotes nothing, such as that of a missing extension, is told apart by the text that it marks. */
static Kind *find_fine_kind(const Shader *shader, const glslcc_diagnostic *error)
{
    if (strchr(error->message, '\'') || !error->line || error->end_line != error->line)
        return find_unlisted(error->message, true);
    Span line = find_line(shader, error->line);
    char text[LONGEST_MESSAGE];
    snprintf(text, sizeof text, "%s '%.*s'", error->message, (int)(error->end_column - error->column),
             line.begin + error->column <= line.end ? shader->text + line.begin + error->column - 1 : "");
    return find_unlisted(text, true);
}

Refusal find_refusal(const Shader *shader)
{
    glslcc_options options = shader_options(shader);
    glslcc_result result = glslcc_compile("input", shader->text + HEADER_SIZE, shader->size - HEADER_SIZE, &options);
    Refusal refusal = {0};
    for (size_t i = 0; i < result.diagnostic_count; i++) {
        const glslcc_diagnostic *error = &result.diagnostics[i];
        if (error->severity != GLSLCC_ERROR)
            continue;
        if (!refusal.kind) {
            refusal = (Refusal){find_fine_kind(shader, error), find_unlisted(error->message, false), error->line};
            snprintf(refusal.message, sizeof refusal.message, "%s", error->message);
        }
        Kind *row = find_listed(error->message);
        if (row) {
            refusal.kind = row;
            break;
        }
    }
    glslcc_release(&result);
    return refusal;
}
