#include "base/options.h"

#include <string.h>

#define STAGE_ROW(constant, word, suffix, description) [STAGE_##constant] = {#word, suffix, description},
static const struct {
    char word[16], suffix[8], description[24];
} stage_rows[STAGE_COUNT] = {STAGES(STAGE_ROW)};

Stage stage_named(const char *name)
{
    for (Stage stage = STAGE_VERTEX; stage < STAGE_COUNT; stage++)
        if (strcmp(name, stage_rows[stage].word) == 0 || strcmp(name, stage_rows[stage].suffix) == 0)
            return stage;
    return STAGE_UNKNOWN;
}

const char *stage_description(Stage stage)
{
    return stage_rows[stage].description;
}
