/* Finds what a misspelt word was meant to be: offer every candidate, then read `best`. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include <stdint.h>

typedef struct {
    const char *written;
    const char *best; /* NULL while nothing was near enough */
    uint32_t distance;
} Suggestion;

Suggestion start_suggestion(const char *written);
void offer_suggestion(Suggestion *suggestion, const char *candidate);

#endif
