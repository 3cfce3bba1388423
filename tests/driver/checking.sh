# shellcheck shell=bash
# Checking that writes no module, and linking by the rules of an OpenGL driver.

write() { printf '%s\n' "${@:2}" >"$1"; }

# fails_to_link TEXT: a.vert and a.frag are each sound, but not together.
fails_to_link() {
    exits 0 glslang a.vert a.frag
    exits 3 glslang -l a.vert a.frag
    has out "$1"
}

test_syntax_only_writes_nothing() {
    write common.glsl 'float twice(float x) { return 2 * x; }'
    shader a.frag
    shader b.frag
    silently glslcc -fsyntax-only common.glsl a.frag b.frag
    [ "$(echo *)" = 'a.frag b.frag common.glsl err out' ]
    refuses 'checking makes none' glslcc -fsyntax-only --reflect=a.json a.frag
}

test_a_check_refuses_options_that_it_would_drop() {
    shader a.frag
    refuses 'a check writes nothing' glslcc -fsyntax-only a.frag -o a.spv
    refuses 'a check writes nothing' glslcc -fsyntax-only -MD a.frag
    refuses 'a check writes nothing' glslcc -fsyntax-only -S a.frag
    refuses 'a check writes nothing' glslcc -E --no-spirv a.frag
    refuses 'has no target' glslcc --no-spirv --target-env=vulkan1.2 a.frag
    refuses 'has no target' glslang --no-spirv -V a.frag
    silently glslcc --no-spirv -fsyntax-only a.frag
}

test_default_version() {
    write a.frag '#ifdef GL_ES' 'es __VERSION__' '#else' 'desktop __VERSION__' '#endif'
    exits 0 glslang -E a.frag
    has out 'es 100'
    exits 0 glslang -d -E a.frag
    has out 'desktop 110'
}

test_only_linking_wants_main() {
    write a.vert '#version 110' 'void helper() {}'
    exits 0 glslang a.vert
    exits 3 glslang -l a.vert
}

test_precisions_of_uniforms_match() {
    write a.vert 'uniform highp float gain;' 'void main() { gl_Position = vec4(gain); }'
    write a.frag 'uniform mediump float gain;' 'void main() { gl_FragColor = vec4(gain); }'
    fails_to_link "is 'mediump' here, but 'highp'"
    write a.frag 'uniform highp float gain;' 'void main() { gl_FragColor = vec4(gain); }'
    exits 0 glslang -l a.vert a.frag
}

test_invariance_matches() {
    write a.vert 'invariant varying lowp float v;' 'void main() { v = 1.0; }'
    write a.frag 'varying lowp float v;' 'void main() { gl_FragColor = vec4(v); }'
    fails_to_link "is not 'invariant' here"
    write a.frag 'invariant gl_FragCoord;' 'void main() {}'
    fails_to_link "must declare 'invariant gl_Position'"
}

test_colours_are_interpolated_alike() {
    write a.vert '#version 130' 'flat out vec4 gl_FrontColor;' 'void main() { gl_FrontColor = vec4(1); }'
    write a.frag '#version 130' 'void main() { gl_FragColor = gl_Color; }'
    fails_to_link "the same interpolation qualifier as 'gl_FrontColor'"
}

test_stages_that_make_no_program() {
    write a.vert '#version 100' 'void main() {}'
    write a.frag '#version 300 es' 'void main() {}'
    fails_to_link 'which do not link'
    shader a.vert
    shader a.comp
    exits 3 glslang -l a.vert a.comp
    has out 'a program of its own'
}

test_checking_another_version_keeps_the_profile() {
    printf '#version 150 compatibility\nvoid main() { gl_Position = gl_Vertex + fma(1, 2, 3); }' >a.vert
    exits 0 glslang --glsl-version 450 a.vert
    sed s/compatibility/core/ a.vert >b.vert
    exits 2 glslang --glsl-version 450 b.vert
}
