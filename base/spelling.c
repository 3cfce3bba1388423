#include "base/spelling.h"

#include <string.h>

enum { LONGEST_WORD = 80, EDIT_COST = 2, CASE_COST = 1 };

Suggestion start_suggestion(const char *written)
{
    /* One edit in three letters, and at most three: beyond that a suggestion is a different word. */
    uint32_t edits = (uint32_t)strlen(written) / 3;
    return (Suggestion){written, NULL, (edits > 3 ? 3 : edits) * EDIT_COST + CASE_COST + 1};
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* The optimal string alignment distance: insertions, deletions, replacements and swaps of neighbours. */
static uint32_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint32_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = (uint32_t)j * EDIT_COST;
    for (size_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = (uint32_t)i * EDIT_COST;
        for (size_t j = 1; j <= b_length; j++) {
            uint32_t replace = a[i - 1] == b[j - 1] ? 0 : (a[i - 1] ^ b[j - 1]) == 0x20 ? CASE_COST : EDIT_COST;
            row[j] = smaller(above[j - 1] + replace, smaller(above[j], row[j - 1]) + EDIT_COST);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = smaller(row[j], two_above[j - 2] + EDIT_COST);
        }
    }
    return rows[a_length % 3][b_length];
}

void offer_suggestion(Suggestion *suggestion, const char *candidate)
{
    size_t written_length = strlen(suggestion->written), length = strlen(candidate);
    size_t difference = length > written_length ? length - written_length : written_length - length;
    if (length > LONGEST_WORD || difference * EDIT_COST >= suggestion->distance)
        return;
    uint32_t distance = edit_distance(suggestion->written, written_length, candidate, length);
    if (distance && distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
