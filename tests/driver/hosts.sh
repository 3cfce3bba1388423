# shellcheck shell=bash disable=SC2154
# What generators and build systems ask of the command lines.

test_host_includes_from_the_root_of_a_pack() {
    mkdir -p pack/lib other
    echo 'int fog;' >pack/lib/fog.glsl
    echo 'int whole;' >other/whole.glsl
    shader pack/day/sky.frag '#include "/lib/fog.glsl"' "#include <$PWD/other/whole.glsl>" 'int sum = fog + whole;'
    shader pack/beside.frag '#include "/lib/fog.glsl"' 'int sum = fog;'
    silently glslc -Ipack -MD pack/day/sky.frag
    has a.spv.d ' pack/lib/fog.glsl'
    silently glslang -V --quiet -Ipack/ pack/day/sky.frag
    silently glslc pack/beside.frag
    refuses "cannot find the included file '/lib/fog.glsl'" glslc pack/day/sky.frag
}

test_host_preprocesses_without_a_client() {
    shader x.frag '#extension GL_EXT_samplerless_texture_functions : require' '#extension GL_EXT_ray_query : require' \
        '#if GL_EXT_samplerless_texture_functions && GL_ARB_draw_instanced && !defined VULKAN' 'int seen;' '#endif'
    exits 0 glslang -E --spirv-val x.frag
    has out 'int seen;'
    [ ! -s err ]
    shader x.frag '#extension GL_NO_such_thing : require'
    exits 2 glslang -E x.frag
}

test_host_defines_reserved_macros() {
    shader x.vert '#if GL_BACKEND != 2' '#error wrong' '#endif'
    silently glslang -V --quiet -DGL_BACKEND=1 -DGL_BACKEND=2 x.vert
    silently glslang -V --quiet '-P#define GL_BACKEND 2' x.vert
    silently glslc -DGL_BACKEND=2 x.vert
    shader x.vert '#define GL_BACKEND 2'
    refuses reserved glslc -DGL_OTHER x.vert
}

test_host_chooses_the_source_entry_point() {
    shader x.tesc 'layout(vertices = 1) out;' 'void first() { gl_TessLevelInner[0] = 3; barrier(); }' 'int third() { return 1; }'
    assembly glslang -V --source-entrypoint first -e start x.tesc -o -
    grep -q 'OpEntryPoint .* "start"' out
    has out 'OpConstant %float 3'
    sed -i 's/barrier();//' x.tesc
    assembly glslang -V --sep first x.tesc -o -
    grep -q 'OpEntryPoint .* "main"' out
    has out 'OpConstant %float 3'
    exits 3 glslang -V --sep second -e main x.tesc
    has err "no 'second' function"
    exits 2 glslang -V --sep third -e main x.tesc
    has err "'void third()'"
    silently glslang -V --quiet -e first x.tesc
}

test_host_adds_up_debug_flags() {
    shader x.vert
    for flags in '-gVS -g' '-g -gVS'; do
        # shellcheck disable=SC2086
        for program in glslc 'glslang -V'; do
            assembly $program $flags x.vert -o -
            has out DebugFunction
        done
    done
    assembly glslang -V -gVS -g0 -g x.vert -o -
    has out OpLine
    lacks out DebugFunction
    assembly glslang -V -g -g0 x.vert -o -
    lacks out OpLine
}

test_host_is_told_of_flags_that_would_do_nothing() {
    shader x.vert
    shader x.frag
    for flag in --validate-io --lto; do
        refuses "'$flag' compares the stages" glslc -c $flag x.vert x.frag
        refuses "'-c --link'" glslc $flag x.vert
        refuses 'with -l' glslang $flag x.vert x.frag
        silently glslc -c --link $flag x.vert x.frag
        silently glslang -V --quiet $flag x.vert
    done
    refuses 'needs --depfile' glslang -V -MP x.vert
    refuses 'cannot go with -E' glslang -E -q x.vert
}

# advised DECLARATION FLAGS: glslang's message names the flags, and they mend the fault.
advised() {
    shader x.frag "$1" "${3:-}"
    glslang -V x.frag 2>err && complain 'it compiles'
    has err "$2"
    # shellcheck disable=SC2086
    silently glslang -V --quiet $2 x.frag
}

test_host_is_advised_in_glslangs_flags() {
    advised 'uniform sampler2D s;' --auto-map-bindings
    advised 'in float x;' --auto-map-locations
    advised '#extension GL_KHR_shader_subgroup_basic : require' '--target-env vulkan1.1' 'bool b = subgroupElect();'
    advised '#extension GL_KHR_shader_subgroup_basic : require' '--target-env spirv1.3' 'bool b = subgroupElect();'
    echo 'void main() {}' >x.vert
    exits 2 glslang -V x.vert
    has err '--glsl-version 450'
}

# Build scripts that probe the compiler split its messages at semicolons.
test_host_gets_no_semicolon_in_a_message() {
    cd "$root" || return
    local string='"([^"\\]|\\.)*"'
    find base lexer parser sema spvgen driver/*.c -name '*.c' -exec grep -noHE "'\\\\?\"'|$string" {} + |
        grep -E '[[:alpha:]]+ .*;|; [[:alpha:]]' >"$OLDPWD/found" || true
    [ ! -s "$OLDPWD/found" ] || complain "$(cat "$OLDPWD/found")"
}

percent_project() {
    posix_only
    mkdir 'a%2Fb'
    shader x.vert '#include "c%d.h"'
    touch -d 2001-01-01 'c%d.h' x.vert
}

test_host_ninja_reads_a_percent_sign() {
    command -v ninja >/dev/null || skip 'no ninja'
    percent_project
    # shellcheck disable=SC2016
    printf 'rule c\n  command = glslc -MD -MP -MF x.d $in -o $out\n  depfile = x.d\nbuild a%%2Fb/x.spv: c x.vert\n' >build.ninja
    env -u MAKELEVEL -u MAKEFLAGS ninja
    exits 0 ninja -n
    has out 'no work'
    touch -d tomorrow 'c%d.h'
    exits 0 ninja -n
    lacks out 'no work'
}

test_host_make_reads_a_percent_sign() {
    percent_project
    printf 'a\\%%2Fb/x.spv:\n\tglslc -MD -MP -MF x.d x.vert -o $@\n-include x.d\n' >Makefile
    env -u MAKEFLAGS make -s a%2Fb/x.spv
    exits 0 env -u MAKEFLAGS make -q a%2Fb/x.spv
    touch -d tomorrow 'c%d.h'
    exits 1 env -u MAKEFLAGS make -q a%2Fb/x.spv
}

test_host_counts_members_as_glslang_does() {
    shader x.comp 'struct P { float l, r; };' 'struct Q { P p[3]; };' 'layout(binding = 0) buffer B { Q b[4]; P c[2][3]; };' \
        'layout(binding = 1) uniform U { P u[2][3]; };' 'float x = b[0].p[0].l + u[0][0].l;'
    exits 0 glslang -V -q x.comp
    grep -q '^B:.*numMembers 36$' out
    exits 0 glslang -V -q --reflect-strict-array-suffix x.comp
    grep -q '^B:.*numMembers 8$' out
    grep -q '^U:.*numMembers 12$' out
}
