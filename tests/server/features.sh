# shellcheck shell=bash disable=SC2154

write_project() {
    mkdir -p lib
    cat >lib/light.glsl <<'END'
#define SCALE(x) ((x) * GAIN)
struct Light { vec3 direction; float power; };
float shade(Light light, vec3 normal) { return SCALE(dot(light.direction, normal)); }
END
    cat >a.frag <<'END'
#version 450
#define GAIN 2.0
#include "lib/light.glsl"
layout(binding = 1) uniform Scene { mat4 view; Light lights[2]; float exposure; } scene;
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 colour;
const vec2 HALF = vec2(1) / 2;
void main() {
    float total = SCALE(HALF.x);
    { float inner = 1; total += inner; }
    total += shade(scene.lights[0], normal);
    colour = vec4(mix(total, scene.exposure, 0.5));
}
END
    printf '%s\n' '#version 450' '#define GAIN 1.0' '#include "lib/light.glsl"' \
        'void main() { gl_PointSize = shade(Light(vec3(0), 1), vec3(0)); }' >b.vert
}

test_diagnostics() {
    printf '%s\n' '#version 450' '#line 70' 'void main() { int spare; gl_Position = vec4(0); }' >x.vert
    diagnose x.vert
    has out '"code":"unused-variable"'
    places | holds - x.vert:3:19
    echo 'int a = missing;' >bad.glsl
    shader x.vert '#include "bad.glsl"'
    diagnose x.vert
    has out "in an included file: undeclared variable 'missing'"
    places | holds - bad.glsl:1:9 x.vert:2:10
    shader x.vert '#include "none.glsl"' 'int a = from_none;'
    diagnose x.vert
    has out 'cannot find'
    lacks out from_none
}

test_flags_of_a_database() {
    mkdir -p shaders/include build
    echo 'const int B = 1;' >shaders/include/b.glsl
    shader shaders/x.glsl '#include <b.glsl>' '#if A != 1' '#error no A' '#endif' 'layout(local_size_x = B) in;'
    for command in '"arguments": ["glslc", "-fshader-stage=comp", "-DA=1", "-I../shaders/include", "../shaders/x.glsl"]' \
        '"command": "cmake -E env /sdk/glslangValidator -V -S comp \"-DA=1\" -I../shaders/include ../shaders/x.glsl && touch ran"'; do
        echo "[{\"directory\": \"$PWD/build\", \"file\": \"../shaders/x.glsl\", $command}]" >build/compile_commands.json
        diagnose shaders/x.glsl
        has out '"diagnostics":[]'
    done
    [ "$(find . -name ran)" = '' ]
}

test_flags_of_a_file() {
    shader deep/x.comp '#ifndef A' '#error no A' '#endif' 'const int spare = 1;'
    printf '\xef\xbb\xbf-DA\r\n-Wno-unused-variable' >compile_flags.txt
    diagnose deep/x.comp
    has out '"diagnostics":[]'
    printf '%s\n' -V --target-env vulkan1.1 -DA >compile_flags.txt
    diagnose deep/x.comp
    lacks out 'no A'
    for flag in --frobnicate --version; do
        echo $flag >compile_flags.txt
        diagnose deep/x.comp
        has out "compile_flags.txt' are ignored"
    done
}

test_old_versions_need_no_flags() {
    printf '%s\n' '#version 300 es' 'uniform mediump vec4 tint;' 'out mediump vec4 colour;' 'void main() { colour = tint; }' >x.frag
    diagnose x.frag
    has out '"diagnostics":[]'
}

test_header_is_seen_within_a_shader() {
    write_project
    diagnose lib/light.glsl
    has out '"diagnostics":[]'
    rm a.frag b.vert
    diagnose lib/light.glsl
    has out "assumed to define 'GAIN'"
}

test_unsaved_text_counts() {
    write_project
    sed s/shade/renamed/ lib/light.glsl >unsaved
    start
    open a.frag
    open lib/light.glsl unsaved
    serve
    has out '"uri":"a.frag"'
    has out "undeclared function 'shade'"
}

test_quick_fixes() {
    printf '%s\n' '// title' '#version 450' 'void main() { float value = 1; gl_PointSize = valeu + subgroupAdd(1.0); }' >x.vert
    ask codeAction x.vert '^void'
    has out '"newText":"value"'
    has out '"end":{"line":2,"character":0}},"newText":"#extension GL_KHR_shader_subgroup_arithmetic : require\n"'
}

test_hover() {
    write_project
    while IFS='|' read -r place text; do
        ask hover a.frag "$place"
        has out "$text"
    done <<'END'
shade(scene.lights[0], ^normal|layout(location = 0) in vec3 normal
SCALE(HA^LF|const vec2 HALF = vec2(0.5, 0.5)
scene.^exposure|In std140: offset 96, size 4.
Light ^lights|Light lights[2]\nIn std140: offset 64, size 32, stride 16.
total = ^SCALE|#define SCALE(x) ((x) * GAIN)\n// expands to\n((HALF.x) * 2.0)
+= ^shade|float shade(Light light, vec3 normal)
^mix|float mix(float x, float y, float a)\n\nBlends linearly from `x`, where `a` is 0, to `y`, where it is 1, and goes on beyond both.\n\n// other overloads\nvec2 mix(
; ^Light|struct Light {\n    vec3 direction;
END
    shader x.comp '#extension GL_KHR_shader_subgroup_arithmetic : require' 'int f() { return subgroupAdd(1); }'
    ask hover x.comp '^subgroupAdd'
    has out 'Needs GL_KHR_shader_subgroup_arithmetic'
    printf '#version 450\nlayout(local_size_x = 2) in;\nint a[gl_WorkGroupSize.x];\n' >size.comp
    ask hover size.comp '^gl_WorkGroupSize'
    has out 'uvec3 gl_WorkGroupSize'
}

test_definition() {
    write_project
    while IFS='|' read -r place found; do
        ask definition a.frag "$place"
        places | holds - "$found"
    done <<'END'
+= ^shade|lib/light.glsl:3:7
total = SCALE^|lib/light.glsl:1:9
scene.^lights|a.frag:4:54
+= ^inner|a.frag:10:13
"lib/^light|lib/light.glsl:1:1
END
    ask definition lib/light.glsl '^GAIN'
    has out '"start":{"line":1,"character":8}'
}

test_references_and_rename() {
    write_project
    ask references a.frag '+= ^shade' '"context":{"includeDeclaration":false}'
    places | holds - a.frag:11:14 b.vert:4:30
    ask rename a.frag '+= ^shade' '"newName":"lit"'
    places | holds - a.frag:11:14 b.vert:4:30 lib/light.glsl:3:7
    ask rename a.frag 'total = ^SCALE' '"newName":"TIMES"'
    places | holds - a.frag:9:19 lib/light.glsl:1:9 lib/light.glsl:3:48
    ask rename a.frag 'in vec3 ^normal' '"newName":"n"'
    places | holds - a.frag:11:37 a.frag:5:30
    ask rename lib/light.glsl 'vec3 ^direction' '"newName":"toward"'
    places | holds - lib/light.glsl:2:21 lib/light.glsl:3:64
    while IFS='|' read -r place name reason; do
        ask rename a.frag "$place" "\"newName\":\"$name\""
        has out "$reason"
    done <<'END'
^mix|blend|not the shader's to rename
^total|float|cannot be a name
^inner|total|already means something
END
}

test_rename_reaches_every_configuration() {
    printf '%s\n' '#version 450' 'float size;' 'void main() {' '#ifdef A' 'size = 1;' '#else' 'size = 2;' '#endif' '}' >x.vert
    echo '[{"file": "x.vert", "command": "glslc x.vert"}, {"file": "x.vert", "command": "glslc -DA x.vert"}]' >compile_commands.json
    ask rename x.vert 'float ^size' '"newName":"width"'
    places | holds - x.vert:2:7 x.vert:5:1 x.vert:7:1
}

# half_written TEXT: the project's shader, with TEXT in place of its last statement.
half_written() {
    write_project
    sed -i "/colour = /c\\    $1" a.frag
}

test_completion_of_names() {
    half_written 'colour = vec4(to'
    ask completion a.frag 'vec4(to^'
    offers total scene shade Light GAIN gl_FragCoord dFdx vec3 discard
    withholds inner light gl_VertexIndex subgroupAdd EmitVertex
}

test_completion_of_fields() {
    for statement in 'scene.lights[1].' 'if (total > scene.lights[0].' 'Light own = scene.lights[0], b = own.' \
        'for (int i = 0; i < scene.lights[i].'; do
        half_written "$statement"
        ask completion a.frag "$statement^"
        offers direction power
        withholds total x
    done
    half_written 'colour = normalize(normal).xy'
    ask completion a.frag '.xy^'
    offers x b xyz xyy
    withholds w xyzw
    write_project
    head -10 a.frag >cut.frag
    printf 'while (any(scene.' >>cut.frag
    ask completion cut.frag 'any(scene.^'
    offers view exposure
}

test_completion_of_layouts_and_extensions() {
    shader x.comp '#extension GL_' 'layout(binding = 0, st) buffer B { int b; };' '// a comment'
    ask completion x.comp 'GL_^'
    offers GL_EXT_buffer_reference
    ask completion x.comp ', st^'
    offers std430 local_size_x
    withholds early_fragment_tests vec3
    ask completion x.comp 'comment^'
    has out '"result":[]'
}

test_half_written_code_has_answers() {
    half_written 'vec3 bent = normal * shade(scene.lights[1], * total'
    ask hover a.frag '* ^total'
    has out 'float total'
    ask definition a.frag 'scene.^lights[1]'
    places | holds - a.frag:4:54
    ask signatureHelp a.frag 'lights[1], ^*'
    has out '"label":"float shade(Light light, vec3 normal)"'
    has out '"activeParameter":1'
    half_written 'colour = texture('
    ask signatureHelp a.frag 'texture(^'
    has out 'vec4 texture(sampler2D '
}

test_document_symbols() {
    write_project
    CAPABILITIES='"textDocument":{"documentSymbol":{"hierarchicalDocumentSymbolSupport":true}}' ask documentSymbol a.frag '^main'
    grep -o '"name":"[a-zA-Z]*' out | cut -c9- | xargs | holds - 'GAIN Scene view lights exposure scene normal colour HALF main'
}

test_inactive_regions() {
    shader x.vert '#if 0' 'one' '' '  two' '#elif 1' 'int three;' '#else' 'four' '#endif'
    ask semanticTokens/full x.vert '^main'
    has out '"data":[2,0,3,0,0,2,0,5,0,0,2,4,5,3,5,2,0,4,0,0,2,5,4,2,1]'
    CAPABILITIES='"textDocument":{"inactiveRegionsCapabilities":{"inactiveRegions":true}}' diagnose x.vert
    places | holds - x.vert:3:1 x.vert:9:1
}

test_encodings() {
    printf '#version 450\r\n/*é😀*/ int a = missing;\r\n' >x.vert
    for pair in :16 '"utf-8":19' '"utf-32","utf-16":15'; do
        CAPABILITIES="\"general\":{\"positionEncodings\":[${pair%:*}]}" diagnose x.vert
        has out "\"start\":{\"line\":1,\"character\":${pair##*:}}"
    done
    start
    open x.vert
    send "{\"method\":\"textDocument/didChange\",\"params\":{$(document x.vert),\"contentChanges\":[{\"text\":\"1; void main() { gl_Position = vec4(a); }\",
        \"range\":{\"start\":{\"line\":1,\"character\":16},\"end\":{\"line\":1,\"character\":99}}}]}}"
    serve
    has out '"diagnostics":[]'
}
