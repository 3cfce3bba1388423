# shellcheck shell=bash disable=SC2154
# The shaders of testdata/huge.shapes compile to valid modules, and past a limit the error names it. docs/limits.md lists
# the limits. The stack is kept to the 512 KB that the library promises to work in, and memory to 2 GB.
confined() (
    [ -n "${SANITIZED:-}" ] || ulimit -s 512 -v 2097152
    exec glslcc "$@" -o out.spv
)

# What a shape may expect. spirv-val takes far longer than the compiler on huge control flow, so `compiles` leaves it out.

compiles() {
    confined -O -Wall "$1" 2>warnings
    confined "$1"
}

validates() {
    compiles "$1"
    spirv-val out.spv
}

links() {
    confined --validate "$1" "$(dirname "$1")"/[1-9]*.glsl
}

stays_small() {
    validates "$1"
    [ "$(wc -c <out.spv)" -lt 10000 ]
}

# SPIR-V lets a source go on over several instructions, cut between lines or else between characters.
is_embedded() {
    sed -i 's/line .*/& \xff\r/' "$1"
    confined -g --validate "$1"
    confined -gVS --validate "$1"
}

is_refused() {
    refuses "${*:2}" confined "$1"
    [ ! -e out.spv ]
}

is_not_reflected() {
    refuses "${*:2}" confined --reflect=out.json "$1"
}

# meets NAME SIZE [grows] EXPECTATION [TEXT...]
meets() {
    local shader=$1-$2.comp
    mkdir "$1" && cd "$1"
    "$root/tools/shapes" "$1" "$2" .
    [ "$3" != grows ] || shift
    "$3" "$shader" "${@:4}"
    rm -r "$PWD"
}

check_shape() { check "$1" meets "$@"; }
"$root/tools/shapes" | side_by_side check_shape

test_huge_source() {
    truncate -s $((256 * 1024 * 1024 + 1)) huge.comp
    is_refused huge.comp "limit of 256 MiB"
}

# Under -R each sampler in a struct becomes a variable, and a call that indexes them becomes a call for each.
test_too_many_relaxed_samplers() {
    shader calls.frag 'struct S { sampler2D t; }; uniform S s[4096]; uniform int k; out vec4 c;' \
        "void f() { $(yes 'c += texture(s[k].t, c.xy);' | head -3000 || true) }"
    sed -i '$s/{/{ f();/' calls.frag
    refuses 'the calls so far choose among more than the limit of 1000000' confined -R -fauto-map-locations calls.frag
    shader variables.frag 'struct S { sampler2D t; };' "$(seq -f 'uniform S s%g[4096];' 3000)"
    refuses 'the variables so far hold more than the limit of 100000 handles' confined -R variables.frag
}
