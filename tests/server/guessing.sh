# shellcheck shell=bash disable=SC2154,SC2016
# Shaders without configuration: no false error shows, and a real one does.

# write FILE LINE...
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# is_taken_as FILE RULES STAGE: and it shows neither an error nor a hint.
is_taken_as() {
    start
    open "$1"
    send "{\"id\":1,\"method\":\"glslcc/variants\",\"params\":{$(document "$1")}}"
    serve
    has out '"current":0'
    grep -oE '"rules":"[^"]*","stage":"[a-z]*"' out | sed -n 1p | holds - "\"rules\":\"$2\",\"stage\":\"$3\""
    ! grep -E '"severity":[13]' all || complain 'that is false'
}

# shows_error FILE MESSAGE
shows_error() {
    diagnose "$1"
    has out "\"severity\":1,\"source\":\"glslcc\",\"message\":\"$2"
}

# shows_only_hint FILE TEXT
shows_only_hint() {
    diagnose "$1"
    lacks out '"severity":1'
    [ "$(grep -o unconfigured out | wc -l)" = 1 ]
    has out "$2"
}

test_rules_are_guessed() {
    write x.vert '#version 450' 'uniform mat4 m;' 'void main() { gl_Position = m[gl_VertexID]; }'
    is_taken_as x.vert OpenGL vert
    write x.vert '// #version 120' '#version 450' 'void main() { gl_PointSize = gl_VertexIndex; }'
    is_taken_as x.vert 'Vulkan 1.3' vert
    write x.frag 'precision mediump float;' 'varying vec4 v;' 'vec4 w = v;' 'void main() { gl_FragColor = w; }'
    is_taken_as x.frag WebGL frag
    write x.frag 'varying vec4 sample;' 'void main() { gl_FragColor = sample * 2; }'
    is_taken_as x.frag OpenGL frag
}

test_rules_do_not_bend_to_a_mistake() {
    write x.frag '#version 450' 'layout(set = 0, binding = 0) uniform sampler2D s;' 'uniform float a;' 'uniform float b;' 'void main() {}'
    shows_error x.frag "'a' must be inside"
    write x.frag 'precision mediump float;' 'void main() { float a = 1; gl_FragColor = vec4(a); }'
    shows_error x.frag ''
    write x.vs '#version 330' 'void main() { discard; }'
    shows_error x.vs "'discard'"
}

test_stage_is_guessed() {
    for pair in a.vs:vert a.FSH:frag a.gs.glsl:geom sky_vertex.glsl:vert waterVS.glsl:vert a.glsl:frag; do
        write "${pair%:*}" '#version 330' 'void unused() {}'
        is_taken_as "${pair%:*}" OpenGL "${pair#*:}"
    done
    write vertex_cache.glsl '#version 450' 'layout(local_size_x = 8) in;' 'void main() {}'
    is_taken_as vertex_cache.glsl 'Vulkan 1.3' comp
    write a.glsl '#version 450' '#pragma shader_stage(vertex)' 'void main() {}'
    is_taken_as a.glsl 'Vulkan 1.3' vert
}

test_nearest_include_is_found() {
    write far/away/lib/gain.glsl '#error too far'
    write game/common/lib/gain.glsl 'const float gain = 2;'
    write game/common/gain.glsl '#error not under lib'
    shader game/post/x.frag '#include "lib/gain.glsl"' 'float f() { return gain; }'
    is_taken_as game/post/x.frag 'Vulkan 1.3' frag
    shader game/post/x.frag '#include "lbi/gain.glsl"'
    shows_error game/post/x.frag 'cannot find'
    echo --target-env=vulkan1.3 >compile_flags.txt
    shader game/post/x.frag '#include "lib/gain.glsl"'
    shows_error game/post/x.frag 'cannot find'
}

test_includes_of_other_preprocessors() {
    write parts/noise.glsl 'float noise(float x) { return x; }'
    for directive in '#include ./parts/noise.glsl;' '#import "noise.glsl"'; do
        write x.frag '#version 330' "$directive" 'out float o;' 'void main() { o = noise(1.0); }'
        is_taken_as x.frag OpenGL frag
    done
    write version.glsl '#version 300 es'
    write x.vert '#include "version.glsl"' 'void main() {}'
    is_taken_as x.vert 'WebGL 2' vert
}

test_any_includer_is_a_context() {
    write world/a.vsh '#version 330' '#define GAIN 2.0' '#include "/program/a.vsh"'
    write program/a.vsh '#ifdef FOG' '#include "/lib/fog.h"' '#endif' 'void main() { gl_PointSize = GAIN; }'
    write lib/fog.h 'float fog() { return GAIN * gl_VertexID; }'
    is_taken_as program/a.vsh OpenGL vert
    is_taken_as lib/fog.h OpenGL vert
    write lib/fog.h 'float fog() { return GAIM; }'
    shows_error lib/fog.h "undeclared variable 'GAIM'"
}

test_shader_of_any_suffix_is_a_context() {
    write h.glsl 'float twice() { return 2 * level; }'
    shader sky.shader 'float level = 1;' '#include "h.glsl"'
    is_taken_as h.glsl 'Vulkan 1.3' frag
}

test_header_finds_a_new_includer() {
    write h.glsl 'float twice() { return 2 * level; }'
    shader .unsaved 'float level = 1;' '#include "h.glsl"'
    start
    open h.glsl
    open x.frag .unsaved
    serve
    has all "undeclared variable 'level'"
    has out '"uri":"h.glsl","version":1,"diagnostics":[]'
}

test_hosts() {
    write toy.glsl 'uniform float iTime;' \
        'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy) * texture(iChannel1, vec3(iTime)); }'
    is_taken_as toy.glsl Shadertoy frag
    write fade.glsl 'vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress * ratio); }'
    is_taken_as fade.glsl gl-transitions frag
    write wave.vert 'varying vec2 v;' 'void main() { v = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }'
    is_taken_as wave.vert three.js vert
    write blur.fs '/*{ "INPUTS": [{"NAME": "picture", "TYPE": "image"}, {"NAME": "at", "TYPE": "point2D"}], "PASSES": [{"TARGET": "last"}] }*/' \
        'void main() { gl_FragColor = IMG_PIXEL(picture, at) + IMG_THIS_PIXEL(last) * TIME; }'
    is_taken_as blur.fs ISF frag
    write blur.vs 'void main() { isf_vertShaderInit(); gl_PointSize = at.x; }'
    is_taken_as blur.vs ISF vert
    write pack/shaders.properties
    write pack/final.fsh '#version 120' '#define A 1' '#define A 2' 'flat varying int n;' 'void main() { gl_FragColor = vec4(n % MC_VERSION); }'
    is_taken_as pack/final.fsh Minecraft frag
    sed -i s/iResolution/iResolutoin/ toy.glsl
    shows_error toy.glsl "undeclared variable 'iResolutoin'"
    sed -i 's/\* ratio/* 2/' fade.glsl
    shows_error fade.glsl ''
}

test_common_tab_of_shadertoy() {
    write Common.glsl 'float wave() { return sin(iTime); }'
    write Image.glsl 'void mainImage(out vec4 c, vec2 p) { c = vec4(wave()); }'
    cp Image.glsl BufferA.glsl
    is_taken_as Image.glsl Shadertoy frag
    ask rename Common.glsl '^wave' '"newName":"tide"'
    places | holds - BufferA.glsl:1:47 Common.glsl:1:7 Image.glsl:1:47
}

test_sections_are_checked_apart() {
    write x.glsl '#type vertex' '#version 330' 'out float v;' 'void main() { gl_PointSize = v = 1; }' \
        '#type fragment' '#version 330' 'in float v;' 'void main() { gl_FragDepth = v; }'
    is_taken_as x.glsl OpenGL vert
    ask rename x.glsl '= ^v;' '"newName":"w"'
    places | holds - x.glsl:3:11 x.glsl:4:30 x.glsl:7:10 x.glsl:8:30
    sed -i '$s/= v/= missing/' x.glsl
    shows_error x.glsl "undeclared variable 'missing'"
}

test_text_that_cannot_be_checked() {
    write x.frag 'float4 main(float2 uv : TEXCOORD0) : SV_Target { return uv.xyxy; }'
    shows_only_hint x.frag HLSL
    write chunk.glsl 'colour *= 2.0;'
    shows_only_hint chunk.glsl 'these statements'
    write extra.glsl 'void f() { float a; }' 'a = 1.0; }'
    shows_error extra.glsl ''
}

test_macros_of_the_build() {
    shader x.comp 'layout(local_size_x = GROUP_SIZE) in;' 'BINDING(0) buffer B { float b[GROUP_SIZE]; };'
    shows_only_hint x.comp "define 'GROUP_SIZE', 'BINDING'"
    shader x.comp '#if KIND == 2' 'float level;' '#endif' '#ifndef READY' '#error no' '#endif' 'float f() { return level; }'
    shows_only_hint x.comp 'pass -DKIND=2 -DREADY=1'
    sed -i 's/return level/return level + levle/' x.comp
    shows_error x.comp "undeclared variable 'levle'"
    write maths.glsl 'const float PI = 3.14;'
    shader other.comp '#include "maths.glsl"'
    for line in 'int a[MAX_LIHGTS];' 'int a[MAX_LIGHTS_OLD];' 'int a[count];' 'const int B = 1 int c;' 'int a[ONLY_OFF];' \
        'int a = GAIN *;' 'float a = PI;'; do
        shader x.comp '#define MAX_LIGHTS 4' '#define ON 0' '#if ON' '#define ONLY_OFF 1' '#endif' "$line"
        shows_error x.comp ''
    done
}

test_hint_writes_the_flags() {
    shader x.comp '#ifdef WIDE' 'float level;' '#endif' 'float f() { return level * GAIN; }'
    ask codeAction x.comp '^GAIN'
    has out '{"kind":"create","uri":"compile_flags.txt"'
    has out '"newText":"-DWIDE=1\n-DGAIN=1\n"'
    printf '%s\n' -DWIDE=1 -DGAIN=1 >compile_flags.txt
    is_taken_as x.comp 'Vulkan 1.3' comp
    echo --target-env=vulkan1.2 >compile_flags.txt
    shows_error x.comp "undeclared variable 'level'"
}

test_text_that_a_host_joins() {
    write common.glsl 'float twice(float x) { return 2.0 * x; }'
    write x.frag 'void main() { gl_FragColor = vec4(twice(1.0)); }'
    shows_only_hint x.frag "define 'twice'"
    ask codeAction x.frag '^twice'
    has out '"newText":"-include\ncommon.glsl\n"'
    printf '%s\n' -include common.glsl >compile_flags.txt
    is_taken_as x.frag OpenGL frag
    is_taken_as common.glsl OpenGL frag
    rm compile_flags.txt
    shader y.frag 'float a = twice(1.0);'
    shows_error y.frag "undeclared function 'twice'"
}

test_file_that_several_shaders_miss() {
    shader x.frag '#include "generated.h"' 'float level, a = from_there + levle;'
    shader y.frag '#include "generated.h"'
    diagnose x.frag
    has out "supply the file 'generated.h'"
    has out "undeclared variable 'levle'"
    lacks out "undeclared variable 'from_there'"
    shader x.frag '#include "library/a.glsl"'
    shader y.frag '#include "library/b.glsl"'
    shows_only_hint x.frag "supply the file 'library/a.glsl'"
    write library/b.glsl
    shows_error x.frag 'cannot find'
}

test_placeholders() {
    shader x.frag 'int a[${COUNT}];'
    shows_only_hint x.frag "define 'COUNT'"
    shader x.frag '@link "fog"' '#if @useFog' '#endif' 'float a = @gain;'
    shows_error x.frag 'unexpected character'
    cp x.frag y.frag
    shows_only_hint x.frag "define 'gain'"
}

test_names_in_the_hosts_code() {
    shader x.comp '#define TILE_X 8' '#if HAS_FEATURE(fog)' '#endif' 'int a[TILE_Y];'
    write y.frag 'void main() { gl_FragColor = tint; }'
    shows_error x.comp "undeclared variable 'TILE_Y'"
    shows_error y.frag "undeclared variable 'tint'"
    write CMakeLists.txt 'add_shader(x.comp -DTILE_Y=4)'
    write src/shaders.cpp 'header += "uniform vec4 tint;";'
    shows_only_hint x.comp "define 'TILE_Y'"
    shows_only_hint y.frag "define 'tint'"
}

test_variants() {
    shader x.vert '#ifdef B' '#error in B' '#endif'
    echo '[{"file": "x.vert", "command": "glslc -DA x.vert"}, {"file": "x.vert", "command": "glslc -DB x.vert"}]' >compile_commands.json
    for choice in 1:1 null:0; do
        start
        open x.vert
        send "{\"id\":1,\"method\":\"glslcc/selectVariant\",\"params\":{$(document x.vert),\"index\":1}}"
        send "{\"id\":2,\"method\":\"glslcc/selectVariant\",\"params\":{$(document x.vert),\"index\":${choice%:*}}}"
        send "{\"method\":\"textDocument/didSave\",\"params\":{$(document x.vert)}}"
        send "{\"id\":3,\"method\":\"glslcc/variants\",\"params\":{$(document x.vert)}}"
        serve
        has all '#error in B'
        has out "\"current\":${choice#*:}"
        has out '"label":"x.vert: Vulkan 1.0, vert -DB"'
    done
    write both.glsl '#version 330' '#if defined VERTEX' 'void main() { gl_PointSize = 1; }' '#elif defined FRAGMENT' 'void main() { discard; }' '#endif'
    is_taken_as both.glsl OpenGL vert
    has out 'both.glsl: OpenGL, frag -DFRAGMENT=1'
}
