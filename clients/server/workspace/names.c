/* What the name of a file tells of it. */
#include <ctype.h>

#include "clients/server/workspace/workspace.h"

static const struct {
    const char *suffixes; /* besides the compiler's own */
    const char *words;    /* besides the suffixes */
} spellings[STAGE_COUNT] = {
    [STAGE_VERTEX] = {"vs vsh vp vshader vertex glslv vertexshader", "vtx v"},
    [STAGE_TESS_CONTROL] = {"tcs tesscontrol tessctrl tsc", "hs hull control"},
    [STAGE_TESS_EVALUATION] = {"tes tesseval tse", "ds domain evaluation"},
    [STAGE_GEOMETRY] = {"gs gsh geo gshader geometry glslg", "g"},
    [STAGE_FRAGMENT] = {"fs fsh fp fshader fragment glslf fragmentshader", "ps pixel f"},
    [STAGE_COMPUTE] = {"cs csh cshader compute", ""},
    [STAGE_TASK] = {"", ""},
    [STAGE_MESH] = {"", "ms"},
    [STAGE_RAY_GENERATION] = {"", "raygen"},
    [STAGE_INTERSECTION] = {"", "intersection"},
    [STAGE_ANY_HIT] = {"", "anyhit"},
    [STAGE_CLOSEST_HIT] = {"", "closesthit chit"},
    [STAGE_MISS] = {"", "miss"},
    [STAGE_CALLABLE] = {"", "callable"},
};

/* Suffixes of GLSL that tell no stage. */
static const char plain_suffixes[] = "glsl essl glsles glslh glsli glslinc glh";

Stage stage_of_word(const char *word, bool is_suffix)
{
    for (Stage stage = STAGE_VERTEX; stage < STAGE_COUNT; stage++)
        if (strcmp(word, stage_suffix(stage)) == 0 || is_listed(spellings[stage].suffixes, word) ||
            (!is_suffix && is_listed(spellings[stage].words, word)))
            return stage;
    return STAGE_UNKNOWN;
}

/* In lower case; empty if there is none. */
static const char *suffix_of(Arena *arena, const char *path)
{
    const char *dot = strrchr(base_name(path), '.');
    return dot ? lower_case(arena, dot + 1) : "";
}

static const char *without_suffix(Arena *arena, const char *path)
{
    const char *dot = strrchr(base_name(path), '.');
    return dot ? arena_string(arena, path, (size_t)(dot - path)) : path;
}

static const char *without_plain_suffix(Arena *arena, const char *path)
{
    return is_listed(plain_suffixes, suffix_of(arena, path)) ? without_suffix(arena, path) : path;
}

Stage stage_in_suffix(Arena *arena, const char *path)
{
    return stage_of_word(suffix_of(arena, without_plain_suffix(arena, path)), true);
}

bool has_glsl_suffix(Arena *arena, const char *path)
{
    const char *suffix = suffix_of(arena, path);
    return is_listed(plain_suffixes, suffix) || stage_of_word(suffix, true);
}

/* A word ends at anything but a letter, and before a capital that follows a small letter. */
static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) &&
           !(length && isupper((unsigned char)text[length]) && islower((unsigned char)text[length - 1])))
        length++;
    return length;
}

/* Finds the last word of the base name that tells a stage, and gives the path without that word. */
static Stage find_stage_word(Arena *arena, const char *path, const char **rest)
{
    Stage found = STAGE_UNKNOWN;
    *rest = path;
    for (const char *word = base_name(path); *word;) {
        size_t length = word_length(word);
        Stage stage = length ? stage_of_word(lower_case(arena, arena_string(arena, word, length)), false) : 0;
        if (stage) {
            found = stage;
            *rest = arena_format(arena, "%.*s%s", (int)(word - path), path, word + length);
        }
        word += length ? length : 1;
    }
    return found;
}

Stage stage_in_stem(Arena *arena, const char *path)
{
    const char *rest;
    return find_stage_word(arena, path, &rest);
}

const char *program_of_path(Arena *arena, const char *path)
{
    const char *rest;
    find_stage_word(arena, path, &rest);
    return rest;
}
