/* The programs that put text of their own before a shader. Each prelude declares the interface that its host documents.
 * A line is left out if the shader declares that name itself, as one does that was ported from the host. */
#include "clients/server/guess/guess.h"

/* Browsers take what this extension allows without being asked. */
static const char first_webgl[] = "#if __VERSION__ == 100\n"
                                  "#extension GL_EXT_shader_non_constant_global_initializers : enable\n"
                                  "#endif\n";

/* Every host that supplies the #version supplies these too. */
static const char precisions[] = "#ifdef GL_ES\n"
                                 "precision highp float;\n"
                                 "#if __VERSION__ >= 300\n"
                                 "precision highp sampler3D;\n"
                                 "precision highp sampler2DArray;\n"
                                 "precision highp sampler2DShadow;\n"
                                 "precision highp isampler2D;\n"
                                 "precision highp usampler2D;\n"
                                 "#endif\n"
                                 "#endif\n";

#define SHADERTOY_FUNCTIONS "mainImage mainSound mainVR mainCubemap"

static const char shadertoy[] = "#define HW_PERFORMANCE 1\n"
                                "uniform vec3 iResolution;\n"
                                "uniform float iTime;\n"
                                "uniform float iTimeDelta;\n"
                                "uniform float iFrameRate;\n"
                                "uniform int iFrame;\n"
                                "uniform float iChannelTime[4];\n"
                                "uniform vec3 iChannelResolution[4];\n"
                                "uniform vec4 iMouse;\n"
                                "uniform vec4 iDate;\n"
                                "uniform float iSampleRate;\n"
                                "uniform float iGlobalTime;\n";

static const char transitions[] = "uniform float progress;\n"
                                  "uniform float ratio;\n"
                                  "vec4 getFromColor(vec2 uv) { return vec4(uv, 0, 1); }\n"
                                  "vec4 getToColor(vec2 uv) { return vec4(uv, 1, 1); }\n";

/* ShaderMaterial compiles as WebGL 2, and keeps the words of WebGL 1 by macros. */
static const char three[] = "#define texture2D texture\n"
                            "#define textureCube texture\n"
                            "#define texture2DProj textureProj\n"
                            "#define texture2DLodEXT textureLod\n"
                            "#define texture2DProjLodEXT textureProjLod\n"
                            "#define textureCubeLodEXT textureLod\n"
                            "#define texture2DGradEXT textureGrad\n"
                            "#define texture2DProjGradEXT textureProjGrad\n"
                            "#define textureCubeGradEXT textureGrad\n"
                            "uniform mat4 viewMatrix;\n"
                            "uniform vec3 cameraPosition;\n"
                            "uniform bool isOrthographic;\n"
                            "#ifdef GL_VERTEX_SHADER\n"
                            "#define attribute in\n"
                            "#define varying out\n"
                            "uniform mat4 modelMatrix;\n"
                            "uniform mat4 modelViewMatrix;\n"
                            "uniform mat4 projectionMatrix;\n"
                            "uniform mat3 normalMatrix;\n"
                            "in vec3 position;\n"
                            "in vec3 normal;\n"
                            "in vec2 uv;\n"
                            "in vec2 uv1;\n"
                            "in vec2 uv2;\n"
                            "in vec2 uv3;\n"
                            "in vec4 tangent;\n"
                            "in vec3 color;\n"
                            "in vec4 skinIndex;\n"
                            "in vec4 skinWeight;\n"
                            "in mat4 instanceMatrix;\n"
                            "in vec3 instanceColor;\n"
                            "#else\n"
                            "#define varying in\n"
                            "#define gl_FragDepthEXT gl_FragDepth\n"
                            "#define gl_FragColor pc_fragColor\n"
                            "vec4 pc_fragColor;\n"
                            "#endif\n";

/* The Interactive Shader Format, version 2. The names with 'vv_' are those of version 1. */
static const char isf[] = "uniform int PASSINDEX;\n"
                          "uniform int FRAMEINDEX;\n"
                          "uniform float TIME;\n"
                          "uniform float TIMEDELTA;\n"
                          "uniform vec2 RENDERSIZE;\n"
                          "uniform vec4 DATE;\n"
                          "varying vec2 isf_FragNormCoord;\n"
                          "varying vec2 vv_FragNormCoord;\n"
                          "vec2 IMG_SIZE(sampler2D image) { return RENDERSIZE; }\n"
                          "vec4 IMG_NORM_PIXEL(sampler2D image, vec2 place) { return texture2D(image, place); }\n"
                          "vec4 IMG_PIXEL(sampler2D image, vec2 place) { return texture2D(image, place); }\n"
                          "vec4 IMG_THIS_PIXEL(sampler2D image) { return texture2D(image, vec2(0)); }\n"
                          "vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return texture2D(image, vec2(0)); }\n"
                          "vec4 IMG_NORM_THIS_PIXEL(sampler2D image) { return texture2D(image, vec2(0)); }\n"
                          "void isf_vertShaderInit() {}\n"
                          "void vv_vertShaderInit() {}\n";

/* The standard macros of OptiFine and Iris, with the values of a recent game. They also rewrite the old qualifiers. */
static const char minecraft[] = "#ifdef GL_EXT_gpu_shader4\n"
                                "#extension GL_EXT_gpu_shader4 : enable\n"
                                "#extension GL_ARB_shader_texture_lod : enable\n"
                                "#endif\n"
                                "#if __VERSION__ >= 130 && defined GL_VERTEX_SHADER\n"
                                "#define varying out\n"
                                "#elif __VERSION__ >= 130\n"
                                "#define varying in\n"
                                "#endif\n"
                                "const int dhMaterialId = 0;\n"
                                "#define MC_VERSION 12101\n"
                                "#define MC_GL_VERSION 460\n"
                                "#define MC_GLSL_VERSION 460\n"
                                "#define MC_RENDER_QUALITY 1.0\n"
                                "#define MC_SHADOW_QUALITY 1.0\n"
                                "#define MC_HAND_DEPTH 0.125\n"
                                "#define MC_MIPMAP_LEVEL 4\n";

/* A file of ISF begins with a comment that holds JSON. NULL if this one does not. */
static const JsonValue *read_description(Server *server, const char *path)
{
    File file;
    if (read_source(server, &server->arena, path, &file))
        return NULL;
    const char *text = start_tokenizer(file.text.items, file.text.count).next;
    text += strspn(text, " \t\r\n");
    const char *end = has_prefix(text, "/*") ? strstr(text + 2, "*/") : NULL;
    if (!end || text[2 + strspn(text + 2, " \t\r\n")] != '{')
        return NULL;
    const JsonValue *description = parse_json(text + 2, (size_t)(end - text - 2), JSON_START_OF_TEXT, NULL);
    return description ? description : json_object();
}

/* A vertex shader has the description of the fragment shader beside it. */
static const JsonValue *description_of(Server *server, const char *path)
{
    const char *dot = strrchr(base_name(path), '.');
    const JsonValue *own = read_description(server, path);
    return own || !dot ? own
                       : read_description(server, arena_format(&server->arena, "%.*s.fs", (int)(dot - path), path));
}

static void declare_image(Arena *arena, Text *text, const char *name)
{
    if (name && !(text->items && strstr(text->items, arena_format(arena, "sampler2D %s;", name))))
        text_format(arena, text, "uniform sampler2D %s;\nuniform vec4 _%s_imgRect;\nuniform vec2 _%s_imgSize;\n", name,
                    name, name);
}

/* They are the keys of an object, or the strings of an array, or that field of each of its objects. */
static void declare_images(Arena *arena, Text *text, const JsonValue *images, const char *field)
{
    if (json_is(images, JSON_OBJECT))
        FOR_EACH(member, images)
            declare_image(arena, text, member->key);
    for (size_t i = 0; i < json_array_size(images); i++) {
        const JsonValue *image = json_array_get(images, i);
        declare_image(arena, text, json_string_value(json_is(image, JSON_OBJECT) ? find_value(image, field) : image));
    }
}

static void declare_input(Arena *arena, Text *text, const JsonValue *input)
{
    static const struct {
        const char *names, *type;
    } types[] = {{"event bool", "bool"}, {"long", "int"},   {"float", "float"},
                 {"point2D", "vec2"},    {"color", "vec4"}, {"cube", "samplerCube"}};
    const char *name = json_string_value(find_value(input, "NAME")),
               *type = json_string_value(find_value(input, "TYPE"));
    if (!name || !type)
        return;
    if (is_listed("image audio audioFFT", type))
        declare_image(arena, text, name);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (is_listed(types[i].names, type))
            text_format(arena, text, "uniform %s %s;\n", types[i].type, name);
}

static void declare_isf_inputs(const Analysis *analysis, Text *text)
{
    Arena *arena = &analysis->server->arena;
    const JsonValue *description = description_of(analysis->server, analysis->recipe.path),
                    *inputs = find_value(description, "INPUTS");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        declare_input(arena, text, json_array_get(inputs, i));
    declare_images(arena, text, find_value(description, "PASSES"), "TARGET");
    declare_images(arena, text, find_value(description, "IMPORTED"), "NAME");
    declare_images(arena, text, find_value(description, "PERSISTENT_BUFFERS"), "NAME");
}

/* A channel's type is chosen on the site, and not in the text. So it is what the guess says. */
static void declare_channels(const Analysis *analysis, Text *text)
{
    for (int i = 0; i < CHANNEL_COUNT; i++)
        text_format(&analysis->server->arena, text, "uniform %s iChannel%d;\n",
                    analysis->recipe.guess.cube_channels >> i & 1 ? "samplerCube" : "sampler2D", i);
}

static const struct {
    const char *name;
    const char *functions; /* a shader that defines one of these, and no 'main', is for this host */
    const char *names;     /* and so is one that uses one of these without declaring it */
    bool takes_version;    /* a shader with #version may be for it too */
    uint8_t rules[5];
    const char *prelude;
    void (*add_to_prelude)(const Analysis *analysis, Text *text);
    const char *why_unchecked;
} hosts[HOST_COUNT] = {
    [HOST_HLSL] = {"HLSL", "", "", .rules = {RULES_OPENGL}, .prelude = "",
                   .why_unchecked = "this is HLSL, and is not checked"},
    [HOST_SNIPPET] = {"snippet", "", "", .rules = {RULES_OPENGL}, .prelude = "",
                      .why_unchecked = "these statements are checked only where a shader includes them"},
    [HOST_ISF] = {"ISF",
                  "",
                  "isf_FragNormCoord isf_vertShaderInit vv_vertShaderInit",
                  false,
                  {RULES_OPENGL_2, RULES_OPENGL, RULES_WEBGL},
                  isf,
                  declare_isf_inputs},
    [HOST_SHADERTOY] = {"Shadertoy",
                        SHADERTOY_FUNCTIONS,
                        "iResolution iTime iGlobalTime iFrame iMouse iChannel0",
                        false,
                        {RULES_WEBGL_2, RULES_WEBGL},
                        shadertoy,
                        declare_channels},
    [HOST_TRANSITIONS] = {"gl-transitions", "transition", "getFromColor getToColor", false, {RULES_WEBGL}, transitions},
    [HOST_THREE] = {"three.js",
                    "",
                    "projectionMatrix modelViewMatrix modelMatrix viewMatrix normalMatrix cameraPosition",
                    false,
                    {RULES_WEBGL_2},
                    three},
    [HOST_MINECRAFT] = {"Minecraft",
                        "",
                        "MC_VERSION MC_GL_VERSION MC_GLSL_VERSION MC_RENDER_QUALITY MC_SHADOW_QUALITY MC_HAND_DEPTH",
                        true,
                        {0},
                        minecraft},
};

static bool defines_any(Arena *arena, const WorkspaceFile *file, const char *functions)
{
    FOR_EACH_LISTED(name, arena, functions)
        if (use_of(file, name) & USE_GLOBAL)
            return true;
    return false;
}

/* Whether the file is in the other's folder, at any depth. */
static bool is_below(const WorkspaceFile *file, const WorkspaceFile *other)
{
    return strncmp(file->path, other->path, (size_t)(other->name - other->path)) == 0;
}

/* A name alone proves little in a header, or in a shader that has its own #version. */
static bool is_for_host(Arena *arena, const WorkspaceFiles *files, bool has_version, Host host)
{
    bool has_main = use_among(files, "main") & USE_GLOBAL, is_called = false, uses_name = false;
    FOR_EACH(file, files)
        is_called |= !has_main && defines_any(arena, *file, hosts[host].functions);
    FOR_EACH_LISTED(name, arena, hosts[host].names)
        uses_name |= use_among(files, name) == USE_SPELLED;
    if (host == HOST_THREE) /* it declares the attributes too */
        uses_name =
            has_main && (uses_name || (use_among(files, "position") == USE_SPELLED && !use_among(files, "attribute")));
    return !has_version ? is_called || uses_name : uses_name && (is_called || hosts[host].takes_version);
}

static bool is_in_shader_pack(Server *server, const WorkspaceFile *shader)
{
    need_workspace(server);
    for (const WorkspaceFile *file = first_file_named(server, "shaders.properties"); file; file = file->namesake)
        if (file->exists && is_below(shader, file))
            return true;
    return false;
}

static bool is_common_tab(Arena *arena, const WorkspaceFile *file)
{
    return file->exists && strcmp(lower_case(arena, file->name), "common.glsl") == 0 && !file->survey.has_version &&
           !has_entry_point(arena, file);
}

/* Shadertoy puts its tab 'Common' before each of the others. */
WorkspaceFile *find_common_tab(Server *server, const WorkspaceFile *shader)
{
    if (shader->survey.has_version || shader->survey.includes ||
        !defines_any(&server->arena, shader, SHADERTOY_FUNCTIONS))
        return NULL;
    for (WorkspaceFile *file = first_file_named(server, "common.glsl"); file; file = file->namesake)
        if (file->name - file->path == shader->name - shader->path && is_below(shader, file) &&
            is_common_tab(&server->arena, file))
            return file;
    return NULL;
}

WorkspaceFiles list_other_tabs(Server *server, const WorkspaceFile *common)
{
    WorkspaceFiles tabs = {0}, files = is_common_tab(&server->arena, common) ? list_shader_files(server) : tabs;
    FOR_EACH(file, &files)
        if (is_below(*file, common) && find_common_tab(server, *file) == common)
            PUSH(&server->arena, &tabs, *file);
    return tabs;
}

/* Some projects give HLSL the suffixes of GLSL. */
static bool is_hlsl(Arena *arena, const WorkspaceFiles *files)
{
    FOR_EACH_LISTED(word, arena, "vec2 vec3 vec4")
        if (use_among(files, word))
            return false;
    FOR_EACH_LISTED(word, arena, "cbuffer numthreads register SV_POSITION SV_Position SV_TARGET SV_Target vk")
        if (use_among(files, word))
            return true;
    return false;
}

Host recognize_host(Server *server, const WorkspaceFiles *files, bool has_version)
{
    if (!has_version && read_description(server, files->items[0]->path))
        return HOST_ISF;
    if (!has_version && is_hlsl(&server->arena, files))
        return HOST_HLSL;
    if (!has_version && files->items[0]->survey.is_snippet)
        return HOST_SNIPPET;
    if (is_in_shader_pack(server, files->items[0]))
        return HOST_MINECRAFT;
    for (Host host = HOST_NONE + 1; host < HOST_COUNT; host++)
        if (is_for_host(&server->arena, files, has_version, host))
            return host;
    return HOST_NONE;
}

const char *host_name(Host host)
{
    return hosts[host].name;
}

/* The loaders of Minecraft's packs have a preprocessor of their own, in which a later #define wins. */
bool is_accepted_by_host(const Analysis *analysis, const Diagnostic *error)
{
    return error->cause == CAUSE_FOREIGN_INCLUDE || why_unchecked(analysis->recipe.guess.host) ||
           (error->cause == CAUSE_REDEFINED_MACRO && analysis->recipe.guess.host == HOST_MINECRAFT);
}

bool has_entry_point(Arena *arena, const WorkspaceFile *file)
{
    for (Host host = HOST_NONE; host < HOST_COUNT; host++)
        if (defines_any(arena, file, host ? hosts[host].functions : "main"))
            return true;
    return false;
}

const char *why_unchecked(Host host)
{
    return hosts[host].why_unchecked;
}

bool is_called_by_host(Host host, const char *function)
{
    return host && is_listed(hosts[host].functions, function);
}

const uint8_t *rules_of_host(Host host)
{
    return hosts[host].rules[0] ? hosts[host].rules : NULL;
}

/* The first name that the line declares, or an empty one. */
static const char *declared_in_line(Arena *arena, const char *line, size_t length)
{
    Tokenizer tokenizer = start_tokenizer(line, length);
    Declarators declarators = {0};
    for (RawToken token; (token = next_raw_token(&tokenizer)).kind;)
        if (track_declarators(&declarators, token))
            return arena_string(arena, token.text, token.length);
    return "";
}

const char *host_prelude(const Analysis *analysis)
{
    Arena *arena = &analysis->server->arena;
    Host host = analysis->recipe.guess.host;
    Text whole = {0}, kept = {0};
    text_format(arena, &whole, "%s", host ? hosts[host].prelude : "");
    if (hosts[host].add_to_prelude)
        hosts[host].add_to_prelude(analysis, &whole);
    bool has_precision = !host && (analysis->has_version || analysis->files.items[0]->survey.has_precision);
    bool may_be_webgl = !analysis->has_version || analysis->files.items[0]->survey.version == 100;
    text_format(arena, &kept, "%s%s", may_be_webgl ? first_webgl : "", has_precision ? "" : precisions);
    for (const char *line = whole.items; *line;) {
        size_t length = strcspn(line, "\n") + 1;
        const char *name = declared_in_line(arena, line, length);
        if (has_prefix(line, "#define")) /* the flags may have defined it */
            text_format(arena, &kept, "#ifndef %s\n", name);
        if (host == HOST_ISF || !(use_among(&analysis->files, name) & USE_GLOBAL))
            text_append(arena, &kept, line, length);
        if (has_prefix(line, "#define"))
            text_format(arena, &kept, "#endif\n");
        line += length;
    }
    const WorkspaceFile *common = find_common_tab(analysis->server, analysis->files.items[0]);
    if (common)
        text_format(arena, &kept, "#include \"%s\"\n", common->name);
    return kept.items;
}
