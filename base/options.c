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

#define ABILITY_SPELLING(name, c_field) #name,

const char *ability_name(Ability ability)
{
    static const char names[ABILITY_COUNT][40] = {GLSLCC_ABILITY_ROWS(ABILITY_SPELLING)};
    return names[ability];
}

Ability ability_named(const char *name)
{
    Ability ability = 0;
    while (ability < ABILITY_COUNT && strcmp(name, ability_name(ability)) != 0)
        ability++;
    return ability;
}

uint32_t usual_spirv_version(uint32_t vulkan_version)
{
    return vulkan_version >= 13 ? 16 : vulkan_version == 12 ? 15 : vulkan_version == 11 ? 13 : 10;
}

uint32_t first_vulkan_version(uint32_t spirv_version)
{
    uint32_t version = 10;
    while (version < 13 && usual_spirv_version(version) < spirv_version)
        version++;
    return version;
}

const VersionRow *find_version(uint64_t number)
{
    static const VersionRow versions[] = {
        {450, false, true},  {460, false, true},  {440, false, true},  {430, false, true}, {420, false, true},
        {410, false, true},  {400, false, true},  {330, false, true},  {150, false, true}, {140, false, true},
        {130, false, false}, {120, false, false}, {110, false, false}, {320, true, true},  {310, true, true},
        {300, true, false},  {100, true, false},
    };
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++)
        if (versions[i].number == number)
            return &versions[i];
    return NULL;
}

bool parse_language_version(const char *text, uint32_t *version, Profile *profile)
{
    char *suffix;
    const VersionRow *row = find_version(strtoul(text, &suffix, 10));
    if (!row)
        return false;
    *version = row->number;
    *profile = row->is_es ? PROFILE_ES : strcmp(suffix, "compatibility") == 0 ? PROFILE_COMPATIBILITY : PROFILE_CORE;
    if (row->is_es)
        return strcmp(suffix, "es") == 0 || (row->number == 100 && !*suffix);
    return !*suffix || strcmp(suffix, "core") == 0 || (*profile == PROFILE_COMPATIBILITY && row->number >= 150);
}
