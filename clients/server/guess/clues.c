/* What a shader's name and words suggest about its stage and its rules. */
#include "base/hash.h"
#include "clients/server/guess/guess.h"

const RulesRow rules_rows[RULES_COUNT] = {
    [RULES_VULKAN] = {"Vulkan 1.3", "--target-env=vulkan1.3", "460"},
    [RULES_OPENGL_SPIRV] = {"OpenGL with SPIR-V", "--target-env=opengl", "460"},
    [RULES_OPENGL] = {"OpenGL", "--no-spirv", "460compatibility"},
    [RULES_OPENGL_RAISED] = {"OpenGL", "--no-spirv", "460compatibility", true},
    [RULES_OPENGL_3] = {"OpenGL", "--no-spirv", "330compatibility"},
    [RULES_OPENGL_2] = {"OpenGL", "--no-spirv", "120"},
    [RULES_WEBGL] = {"WebGL", "--no-spirv", "100"},
    [RULES_WEBGL_2] = {"WebGL 2", "--no-spirv", "300es"},
    [RULES_OPENGL_ES] = {"OpenGL ES", "--no-spirv", "320es"},
};

static const char vulkan_words[] =
    "push_constant gl_VertexIndex gl_InstanceIndex subpassInput subpassLoad input_attachment_index nonuniformEXT "
    "buffer_reference accelerationStructureEXT rayPayloadEXT rayPayloadInEXT hitAttributeEXT samplerShadow";

static const char first_webgl_words[] = "attribute varying gl_FragColor gl_FragData";

/* A word may suggest several stages. The rarer stages come first, since they also have the words of the common ones. */
static const struct {
    Stage stage;
    const char *words;
} stage_clues[] = {
    {STAGE_MESH, "SetMeshOutputsEXT gl_MeshVerticesEXT gl_MeshVerticesNV max_primitives"},
    {STAGE_TASK, "EmitMeshTasksEXT gl_TaskCountNV"},
    {STAGE_INTERSECTION, "reportIntersectionEXT reportIntersectionNV"},
    {STAGE_ANY_HIT, "ignoreIntersectionEXT terminateRayEXT ignoreIntersectionNV"},
    {STAGE_CALLABLE, "callableDataInEXT callableDataInNV"},
    {STAGE_CLOSEST_HIT, "hitAttributeEXT gl_HitTEXT gl_InstanceCustomIndexEXT hitAttributeNV"},
    {STAGE_MISS, "rayPayloadInEXT rayPayloadInNV"},
    {STAGE_RAY_GENERATION, "rayPayloadEXT gl_LaunchIDEXT traceRayEXT gl_LaunchIDNV"},
    {STAGE_GEOMETRY, "EmitVertex EmitStreamVertex EndPrimitive max_vertices"},
    {STAGE_TESS_EVALUATION, "gl_TessCoord"},
    {STAGE_TESS_CONTROL, "gl_out gl_TessLevelOuter"},
    {STAGE_COMPUTE, "local_size_x local_size_x_id gl_GlobalInvocationID gl_LocalInvocationID gl_LocalInvocationIndex "
                    "gl_WorkGroupID barrier shared"},
    {STAGE_VERTEX, "gl_Position gl_PointSize gl_VertexID gl_VertexIndex gl_InstanceID gl_InstanceIndex attribute "
                   "gl_Vertex isf_vertShaderInit"},
    {STAGE_FRAGMENT, "gl_FragCoord gl_FragColor gl_FragData gl_FragDepth gl_FrontFacing gl_PointCoord discard dFdx "
                     "fwidth subpassLoad mainImage"},
};

unsigned use_among(const WorkspaceFiles *files, const char *word)
{
    unsigned use = 0;
    FOR_EACH(file, files)
        use |= use_of(*file, word);
    return use;
}

/* Whether the files use one of these words, and not as a name of their own. */
static bool uses_any(Arena *arena, const WorkspaceFiles *files, const char *words)
{
    FOR_EACH_LISTED(word, arena, words)
        if (use_among(files, word) == USE_SPELLED)
            return true;
    return false;
}

static bool may_be_vulkan(Arena *arena, const WorkspaceFiles *files)
{
    bool has_set = false;
    FOR_EACH(file, files)
        has_set |= (*file)->survey.has_set;
    return has_set || uses_any(arena, files, vulkan_words);
}

bool is_surely_vulkan(const Analysis *analysis)
{
    if (!may_be_vulkan(&analysis->server->arena, &analysis->files))
        return false;
    const ParsedToken *tokens = analysis->index->tokens.items;
    for (uint32_t i = 1; i + 1 < analysis->index->tokens.count; i++)
        if (strcmp(tokens[i].spelling, "set") == 0
                ? strchr("(,", *tokens[i - 1].spelling) && strcmp(tokens[i + 1].spelling, "=") == 0
                : is_listed(vulkan_words, tokens[i].spelling))
            return true;
    return false;
}

/* The lists of Clues have room for every value once. */
static void add_clue(uint8_t *list, unsigned value)
{
    while (*list && *list != value)
        list++;
    *list = (uint8_t)value;
}

static void add_clues(uint8_t *list, const uint8_t *values)
{
    for (; *values; values++)
        add_clue(list, *values);
}

static void add_stages_by_words(Arena *arena, uint8_t *stages, const WorkspaceFiles *files)
{
    for (size_t i = 0; i < COUNT_OF(stage_clues); i++)
        if (uses_any(arena, files, stage_clues[i].words))
            add_clue(stages, stage_clues[i].stage);
}

/* A pragma or a suffix settles it. A word in the name may mislead, as in vertex_lighting.glsl, and so may a header,
 * which serves several stages. */
static void list_stages(Arena *arena, uint8_t *stages, const WorkspaceFiles *files)
{
    const WorkspaceFile *shader = files->items[0];
    Stage settled = shader->survey.stage ? shader->survey.stage : stage_in_suffix(arena, shader->path);
    if (settled) {
        add_clue(stages, settled);
        return;
    }
    Stage named = stage_in_stem(arena, shader->path);
    uint8_t own[STAGE_COUNT] = {0};
    add_stages_by_words(arena, own, &(WorkspaceFiles){files->items, 1});
    if (named && (!own[0] || memchr(own, (int)named, sizeof own)))
        add_clue(stages, named);
    add_clues(stages, own);
    add_clue(stages, STAGE_FRAGMENT);
    add_clue(stages, named ? named : STAGE_FRAGMENT);
    add_stages_by_words(arena, stages, files);
    add_clue(stages, STAGE_VERTEX);
}

static void list_rules_for_version(Arena *arena, uint8_t *rules, const WorkspaceFiles *files, uint32_t number)
{
    enum { FIRST_USUAL_FOR_VULKAN = 450 };
    const VersionRow *version = find_version(number);
    if (version && !version->has_spirv) {
        add_clue(rules, RULES_OPENGL);
        return;
    }
    if (number >= FIRST_USUAL_FOR_VULKAN || may_be_vulkan(arena, files))
        add_clue(rules, RULES_VULKAN);
    add_clues(rules, (const uint8_t[]){RULES_OPENGL, RULES_VULKAN, 0});
    if (use_among(files, "constant_id"))
        add_clue(rules, RULES_OPENGL_SPIRV);
}

/* The host supplies the #version. Only a shader that is plainly for WebGL 1 is held to that alone, since its commonest
 * mistake, an integer for a float, is valid on a desktop. */
static void list_rules_without_version(Arena *arena, uint8_t *rules, const WorkspaceFiles *files)
{
    bool has_precision = files->items[0]->survey.has_precision, is_old = uses_any(arena, files, first_webgl_words);
    if (may_be_vulkan(arena, files))
        add_clue(rules, RULES_VULKAN);
    if (has_precision && is_old) {
        add_clues(rules, (const uint8_t[]){RULES_WEBGL, RULES_WEBGL_2, 0});
        return;
    }
    if (has_precision)
        add_clue(rules, RULES_WEBGL_2);
    add_clues(rules, (const uint8_t[]){RULES_OPENGL, RULES_OPENGL_2, RULES_OPENGL_3, RULES_VULKAN, RULES_WEBGL,
                                       RULES_OPENGL_ES, 0});
}

static uint32_t version_among(const WorkspaceFiles *files)
{
    FOR_EACH(file, files)
        if ((*file)->survey.has_version)
            return (*file)->survey.version;
    return 0;
}

Clues gather_clues(const Analysis *analysis)
{
    Arena *arena = &analysis->server->arena;
    const WorkspaceFiles *files = &analysis->files;
    Clues clues = {0};
    const Survey *survey = &files->items[0]->survey;
    if (survey->section_count)
        add_clue(clues.stages, survey->section_stages[analysis->recipe.section]);
    else
        list_stages(arena, clues.stages, files);
    if (analysis->recipe.is_complete)
        return clues;
    clues.host = recognize_host(analysis->server, files, analysis->has_version);
    if (clues.host == HOST_MINECRAFT) /* its loaders raise the version */
        add_clue(clues.rules, RULES_OPENGL_RAISED);
    if (analysis->has_version)
        list_rules_for_version(arena, clues.rules, files, version_among(files));
    else if (rules_of_host(clues.host))
        add_clues(clues.rules, rules_of_host(clues.host));
    else
        list_rules_without_version(arena, clues.rules, files);
    return clues;
}

uint32_t hash_clues(const Analysis *analysis)
{
    Clues clues = gather_clues(analysis);
    uint32_t hash = hash_combine(hash_text((const char *)clues.rules, sizeof clues.rules), clues.host);
    hash = hash_combine(hash, hash_text((const char *)clues.stages, sizeof clues.stages));
    FOR_EACH(flag, &analysis->flags)
        hash = hash_combine(hash, hash_text(*flag, strlen(*flag)));
    /* The user may since have defined a macro that was guessed. */
    FOR_EACH_LISTED(flag, &analysis->server->arena, analysis->recipe.guess.macros)
        hash = hash_combine(hash, use_among(&analysis->files, macro_of_flag(&analysis->server->arena, flag)));
    return hash_combine(hash, may_be_vulkan(&analysis->server->arena, &analysis->files));
}
