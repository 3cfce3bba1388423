# shellcheck shell=bash
# glslang's dialect.

test_glslang_only_checks_without_a_client() {
    shader x.frag 'uniform vec4 tint;' 'out vec4 colour;'
    exits 0 glslang x.frag
    [ "$(echo *)" = 'err out x.frag' ]
    refuses 'add -V' glslang x.frag -o x.spv
    shader bad.frag 'int x = y;'
    exits 2 glslang bad.frag
}

test_glslang_default_outputs() {
    shader x.frag.glsl
    shader y.vert
    exits 0 glslangValidator -V x.frag.glsl y.vert
    holds err x.frag.glsl y.vert
    spirv-val frag.spv
    spirv-val vert.spv
    silently glslang -V100 --quiet y.vert -o y.spv
    cmp y.spv vert.spv
}

test_glslang_stage_and_standard_input() {
    shader x.glsl
    assembly glslang -V x.glsl -S comp -o -
    has out GLCompute
    [ ! -e ./- ]
    assembly glslang -V --stdin -S frag -o - <x.glsl
    has out Fragment
    refuses 'cannot tell the stage' glslang -V x.glsl
}

test_glslang_targets() {
    shader x.frag
    assembly glslang --target-env vulkan1.2 x.frag -o -
    has out 'Version: 1.5'
    assembly glslang --target-env spirv1.4 --target-env vulkan1.1 --spirv-val x.frag -o -
    has out 'Version: 1.4'
    assembly glslang --client vulkan100 x.frag -o -
    has out OriginUpperLeft
    for client in -G '--client opengl100' '--target-env opengl'; do
        # shellcheck disable=SC2086
        assembly glslang $client x.frag -o -
        has out OriginLowerLeft
    done
}

test_glslang_statuses_and_messages() {
    shader x.frag 'int x = y;'
    exits 2 glslang -V x.frag
    has err "ERROR: x.frag:2: "
    exits 2 glslang -V --error-column x.frag
    has err "ERROR: x.frag:2:9: "
    exits 2 glslang -V -s x.frag
    [ ! -s err ]
    echo '#version 450' >empty.frag
    exits 3 glslang -V empty.frag
    refuses 'No such file' glslang -V none.frag
    [ ! -e frag.spv ]
}

test_glslang_text_formats() {
    shader x.vert
    glslang -V x.vert
    od -An -v -tx4 -w32 vert.spv | sed 's/ /,0x/g; s/^,/\t/; $!s/$/,/' >words
    glslang -V -x x.vert -o x.txt
    head -1 x.txt | grep -q $'^\t// '
    tail -n +2 x.txt | diff - words
    glslang -V --vn table -x x.vert -o x.h
    holds x.h "$(head -1 x.txt)" $'\t #pragma once' 'const uint32_t table[] = {' "$(cat words)" '};'
    refuses 'C identifier' glslang -V --vn 'a[1]; int b' x.vert
}

test_glslang_prints_assembly_and_writes_the_module() {
    shader x.vert
    exits 0 glslang -H x.vert -o x.spv
    has out OpEntryPoint
    spirv-val x.spv
}

test_glslang_preprocessor() {
    shader x.vert '[A] B C D'
    exits 0 glslang -E -DA --define-macro B=2 '-P#define C 3' -DD=4 -UD x.vert
    tr -d ' ' <out | has - '[]23D'
    refuses HLSL glslang -V -D x.vert
}

test_glslang_searches_beside_outer_includers() {
    shader top/x.vert '#extension GL_GOOGLE_include_directive : require' '#include "sub/a.h"'
    mkdir top/sub
    echo '#include "b.h"' >top/sub/a.h
    touch top/b.h
    glslang -V --depfile x.d top/x.vert
    holds x.d 'vert.spv: top/x.vert top/b.h top/sub/a.h'
    refuses "cannot find the included file 'b.h'" glslc top/x.vert
}

test_glslang_entry_point() {
    shader x.vert
    assembly glslang -V --entry-point other --source-entrypoint main x.vert -o -
    grep -q 'OpEntryPoint .* "other"' out
    assembly glslang -V -e other x.vert -o -
    has out 'Vertex %main "main"'
}

test_glslang_optimizing_keeps_names_and_drops_unused_descriptors() {
    shader x.frag 'layout(binding = 3) uniform sampler2D unused;'
    assembly glslang -V -Os x.frag -o -
    has out 'OpName %main'
    lacks out Binding
    assembly glslang -V -Os -fpreserve-bindings x.frag -o -
    has out '%unused Binding 3'
    assembly glslang -V -Od -g0 x.frag -o -
    lacks out OpName
}

test_glslang_keeps_uncalled_functions() {
    shader x.vert 'void spare() { gl_Position = vec4(1); }'
    assembly glslang -V x.vert -o -
    lacks out spare
    assembly glslang -V --keep-uncalled --spirv-val x.vert -o -
    has out spare
}

test_glslang_discard() {
    printf '#version 450\nvoid main() { discard; }\n' >x.frag
    assembly glslang --target-env vulkan1.2 x.frag -o -
    has out OpKill
    assembly glslang --target-env vulkan1.3 x.frag -o -
    has out OpDemoteToHelperInvocation
    assembly glslang --target-env vulkan1.3 --discard-is-terminate x.frag -o -
    has out OpTerminateInvocation
}

test_glslang_bindings() {
    shader x.frag 'uniform sampler2D s;' 'in vec4 v;'
    exits 2 glslang -V x.frag
    assembly glslang -V --amb --aml --shift-combined-sampler-binding 7 x.frag -o -
    has out '%s Binding 7'
    }

test_glslang_bindings_by_set() {
    shader x.frag 'layout(set = 1, binding = 1) uniform texture2D a;' 'layout(set = 2, binding = 1) uniform texture2D b;' \
        'layout(binding = 1) uniform texture2D c;'
    assembly glslang -V --stb 10 1 20 2 --stb 5 --rsb vert 4 --rsb frag 3 x.frag -o -
    for fact in 'a Binding 11' 'b Binding 21' 'c Binding 6' 'c DescriptorSet 3' 'a DescriptorSet 1'; do
        has out "%$fact"
    done
    shader y.frag 'uniform sampler2D s;' 'uniform U { int u; } u;' 'layout(set = 100, binding = 100000) uniform sampler z;'
    exits 2 glslang -V --amb y.frag
    assembly glslang -V --amb --relax-set-binding-limits --bindings-per-resource-type y.frag -o -
    for fact in 's Binding 0' 'u Binding 0' 'z Binding 100000' 'z DescriptorSet 100'; do
        has out "%$fact"
    done
}

test_glslang_relaxed_errors() {
    printf '%s\n' '#version 310 es' '#if UNDEFINED' '#endif extra' 'layout(location = 0) out float o;' \
        'void main() { o = subgroupAdd(float(gl_SubgroupSize)); }' >x.frag
    exits 2 glslang --target-env vulkan1.1 x.frag
    exits 0 glslang --target-env vulkan1.1 -r --spirv-val x.frag
    [ "$(grep -c WARNING err)" = 5 ]
}

test_glslang_absolute_paths() {
    posix_only
    shader x.vert 'int a = missing;'
    exits 2 glslang -V --absolute-path x.vert
    has err "ERROR: $(pwd -P)/x.vert:2: "
}

test_glslang_query() {
    printf '%s\n' '#version 450' 'layout(local_size_x = 8) in;' 'struct S { vec3 p; float w[2]; };' \
        'layout(binding = 1) uniform U { mat4 m; S s[2]; int idle; } u;' 'layout(binding = 2) buffer B { ivec2 v[]; };' \
        'layout(binding = 3) uniform usampler2DArray t[3];' \
        'void main() { v[2].x = int(u.s[1].p.x + textureSize(t[1], 0).x); }' >x.comp
    exits 0 glslang -V -q x.comp
    holds out 'Uniform reflection:' \
        'v: offset 0, type 8b53, size 3, index 0, binding -1, stages 32, arrayStride 8, topLevelArrayStride 8' \
        'U.s.p: offset 64, type 8b51, size 1, index 1, binding -1, stages 32, topLevelArrayStride 48' \
        't: offset -1, type 8dd7, size 2, index -1, binding 3, stages 32, arrayStride 4, topLevelArrayStride 4' '' \
        'Uniform block reflection:' 'B: offset -1, type ffffffff, size 8, index 0, binding 2, stages 32, numMembers 1' \
        'U: offset -1, type ffffffff, size 164, index 1, binding 1, stages 32, numMembers 6' '' \
        'Buffer variable reflection:' '' 'Buffer block reflection:' '' 'Pipeline input reflection:' '' \
        'Pipeline output reflection:' '' 'Local size X: 8' ''
    exits 0 glslang -l -q --reflect-strict-array-suffix --reflect-basic-array-suffix --reflect-all-block-variables \
        --reflect-separate-buffers x.comp
    has out 'U.s[1].w[0]: offset 128, type 1406, size 2, index 0, binding -1, stages 0,'
    grep -A1 'Buffer block' out | has - 'B: '
    shader y.frag 'layout(location = 0) in Block { mat2x3 m; } b;' 'float g = b.m[0].x;'
    exits 0 glslang -V -q --reflect-intermediate-io --reflect-unwrap-io-blocks y.frag
    has out 'Block.m: offset 0, type 8b65, size 1'
    refuses 'add -l' glslang -q x.comp
}

test_glslang_limits() {
    shader x.vert 'layout(constant_id = 0) const int n = gl_MaxVertexAttribs * 100 + gl_MaxDrawBuffers;'
    assembly glslang -V x.vert -o -
    has out '%int 6432'
    glslang -c | sed 's/^MaxDrawBuffers 32$/MaxDrawBuffers 4/' >my.conf
    echo 'whileLoops 1' >>my.conf
    assembly glslang -V my.conf x.vert -o -
    has out '%int 6404'
}

test_glslang_names_what_it_refuses() {
    shader x.vert
    refuses "unknown option '--frobnicate'" glslang -V --frobnicate x.vert
    refuses "glslang's own internals" glslang -V -i x.vert
    refuses HLSL glslang -V --flatten-uniform-arrays x.vert
    refuses HLSL glslang -V --rsb vert t0 1 2 x.vert
}

test_glslang_checking_reports_on_the_standard_output() {
    shader x.vert 'int a = missing;'
    exits 2 glslang x.vert
    has out "ERROR: x.vert:2: "
    [ ! -s err ]
    exits 2 glslang -V x.vert -o -
    has err "ERROR: x.vert:2: "
}

test_glslang_spirv_version_needs_a_client() {
    shader x.vert
    refuses 'needs a client' glslang --target-env spirv1.3 x.vert
}
