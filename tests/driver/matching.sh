# shellcheck shell=bash
# What two stages, or two sources of one stage, must declare alike: for a driver, and for SPIR-V.

source_of() { printf '%s\n' "#version $2" "${@:3}" >"$1"; }

# uniforms VERSION VERTEX FRAGMENT [CODE]: a.vert and a.frag declare those, and run the code.
uniforms() {
    source_of a.vert "$1" "$2" "void main() { ${4:-} }"
    source_of a.frag "$1" "$3" "void main() { ${4:-} }"
}

links() { exits 0 glslang -l "$@"; }

# mismatch TEXT FILE...: each file is sound, but they do not link.
mismatch() {
    exits 0 glslang "${@:2}"
    exits 3 glslang -l "${@:2}"
    has out "$1"
}

test_modules_may_mix_profiles() {
    source_of a.vert '310 es' 'layout(binding = 0) uniform U { mediump float x; };' 'void main() { gl_PointSize = x; }'
    source_of a.frag 450 'layout(binding = 0) uniform U { float x; };' 'void main() { gl_FragDepth = x; }'
    silently glslcc --link -c --validate a.vert a.frag
    uniforms '310 es' '' ''
    source_of a.frag 450 'void main() {}'
    mismatch 'which do not link' a.vert a.frag
}

test_members_of_struct_uniforms_have_one_precision() {
    local outer='struct Outer { Inner inner[2]; }; uniform Outer u;' version
    for version in 100 '300 es' '310 es'; do
        uniforms "$version" "struct Inner { highp float x; }; $outer" "struct Inner { lowp float x; }; $outer" 'u.inner[0].x;'
        mismatch "'x' is 'lowp' here, but 'highp'" a.vert a.frag
    done
    uniforms 100 "struct Inner { highp float x; }; $outer" "struct Inner { lowp float x; }; $outer"
    links a.vert a.frag
    uniforms '300 es' 'uniform highp sampler2D s;' 'uniform sampler2D s;'
    mismatch "'s' is 'lowp' here, but 'highp'" a.vert a.frag
}

test_members_of_blocks_have_one_precision_in_webgl_2() {
    local vertex='struct S { int n; }; uniform U { S s; };' fragment='struct S { mediump int n; }; uniform U { S s; };'
    uniforms '300 es' "$vertex" "$fragment"
    mismatch "'n' is 'mediump' here, but 'highp'" a.vert a.frag
    uniforms '310 es' "$vertex" "$fragment"
    links a.vert a.frag
    uniforms 330 "$vertex" "$fragment"
    links a.vert a.frag
}

test_a_driver_tells_packings_apart() {
    uniforms 330 'uniform U { float x; };' 'layout(shared) uniform U { float x; };'
    links a.vert a.frag
    uniforms 330 'uniform U { float x; };' 'layout(std140) uniform U { float x; };'
    mismatch "is 'std140' here, but 'shared'" a.vert a.frag
    source_of b.vert 330 'layout(packed) uniform U { float x; };'
    mismatch "is 'packed' here, but 'shared'" a.vert b.vert
}

test_matrices_in_structs_have_one_order() {
    uniforms 330 'struct S { mat4 m; }; uniform U { layout(row_major) S s; };' 'struct S { mat4 m; }; uniform U { S s; };'
    mismatch "'s' is 'column_major' here, but 'row_major'" a.vert a.frag
}

test_modules_need_only_the_same_offsets() {
    local block='layout(std140, binding = 0) uniform U'
    uniforms 450 "$block { vec4 a; layout(offset = 16) float b; };" "$block { vec4 a; float b; };"
    silently glslcc --link -c a.vert a.frag
    mismatch "lacks 'offset = 16'" a.vert a.frag
    uniforms 450 "$block { vec4 a; layout(offset = 32) float b; };" "$block { vec4 a; float b; };"
    refuses "lacks 'offset = 32'" glslcc --link -c a.vert a.frag
}

test_blocks_all_have_instance_names_or_none() {
    uniforms 330 'uniform U { float x; } a;' 'uniform U { float x; } b;'
    links a.vert a.frag
    uniforms 330 'uniform U { float x; } a;' 'uniform U { float x; };'
    mismatch 'has no instance name here' a.vert a.frag
}

# per_vertex OUTPUTS INPUTS CODE: a vertex and a geometry shader that redeclare the block if they have members for it.
per_vertex() {
    source_of a.vert 450 "${1:+out gl_PerVertex { $1 \};}" 'void main() { gl_Position = vec4(1); }'
    source_of a.geom 450 'layout(points) in;' 'layout(points, max_vertices = 1) out;' \
        "${2:+in gl_PerVertex { $2 \} gl_in[];}" "void main() { $3 }"
}

test_stages_redeclare_per_vertex_alike() {
    local position='vec4 gl_Position;' size='float gl_PointSize;' copy='gl_Position = gl_in[0].gl_Position;'
    per_vertex "$position $size" "$size $position" "$copy"
    links a.vert a.geom
    per_vertex "$position $size" "$position" "$copy"
    mismatch "lacks 'gl_PointSize', which the previous stage has" a.vert a.geom
    silently glslcc --link -c a.vert a.geom
    per_vertex "$position" '' "$copy"
    mismatch "lacks 'gl_PointSize', which the next stage has" a.vert a.geom
    per_vertex "$position" '' ''
    links a.vert a.geom
    per_vertex "$position float gl_ClipDistance[2];" "$position float gl_ClipDistance[3];" "$copy"
    mismatch "is 'float[3]' here" a.vert a.geom
}

test_stages_in_glsl_es_have_one_version() {
    source_of a.vert '320 es' 'void main() {}'
    source_of a.frag '310 es' 'void main() {}'
    mismatch 'is version 320 and the fragment shader is version 310' a.vert a.frag
    silently glslcc --link -c a.vert a.frag
}

test_every_source_that_uses_a_built_in_redeclares_it() {
    local block='out gl_PerVertex { vec4 gl_Position; };' origin='layout(origin_upper_left) in vec4 gl_FragCoord;'
    source_of a.vert 450 "$block" 'void main() { gl_Position = vec4(1); }'
    source_of b.vert 450 "$block" 'void f() { gl_Position = vec4(2); }'
    source_of c.vert 450 'void g() {}'
    links a.vert b.vert c.vert
    source_of c.vert 450 'void g() { gl_Position = vec4(3); }'
    mismatch "redeclares 'gl_PerVertex', so this one must too" a.vert b.vert c.vert
    source_of a.frag 450 "$origin" 'void main() { gl_FragCoord; }'
    source_of b.frag 450 "$origin" 'void f() { gl_FragCoord; }'
    links a.frag b.frag
    source_of b.frag 450 'void f() { gl_FragCoord; }'
    mismatch "redeclares 'gl_FragCoord'" a.frag b.frag
    silently glslcc --link -c a.frag b.frag
}
