#include "base/options.h"

#include <stdlib.h>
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

Stage stage_of_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    Stage stage = dot ? stage_named(dot + 1) : STAGE_UNKNOWN;
    return stage && strcmp(dot + 1, stage_suffix(stage)) == 0 ? stage : STAGE_UNKNOWN;
}

Stage stage_in_pipeline_order(uint32_t position)
{
    static const uint8_t order[] = {STAGE_TASK, STAGE_MESH, STAGE_FRAGMENT, STAGE_COMPUTE};
    return position - STAGE_FRAGMENT < sizeof order ? order[position - STAGE_FRAGMENT] : (Stage)position;
}

const char *stage_suffix(Stage stage)
{
    return stage_rows[stage].suffix;
}

const char *stage_description(Stage stage)
{
    return stage_rows[stage].description;
}

bool parse_language_version(const char *text, uint32_t *version, Profile *profile)
{
    char *suffix;
    unsigned long number = strtoul(text, &suffix, 10);
    *version = (uint32_t)number;
    *profile = strcmp(suffix, "es") == 0 ? PROFILE_ES : PROFILE_CORE;
    if (*profile == PROFILE_ES)
        return number == 310 || number == 320;
    if (*suffix && strcmp(suffix, "core") != 0)
        return false;
    return number == 140 || number == 150 || number == 330 || (number >= 400 && number <= 460 && number % 10 == 0);
}
