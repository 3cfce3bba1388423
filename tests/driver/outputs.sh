# shellcheck shell=bash
# No way of failing may harm a file.

test_output_survives_a_compile_error() {
    shader x.vert 'int x = y;'
    echo old | tee x.spv x.d >x.json
    exits 1 glslcc x.vert -o x.spv -MD -MF x.d --reflect=x.json
    cat x.spv x.d x.json | holds - old old old
}

# A limit on file size stands in for a full disk.
test_output_survives_a_failed_write() {
    posix_only
    shader x.vert "$(seq -f 'layout(constant_id = %g) const int' 200 | sed 's/.*= \(.*\)).*/& c\1 = 0;/')"
    mkdir folder
    echo old | tee folder/x.spv >folder/x.spv.d
    (ulimit -f 1 && refuses "cannot write 'folder/x.spv': File too large" glslcc -MD x.vert -o folder/x.spv)
    find folder -type f -exec cat {} + | holds - old old
}

test_output_survives_a_kill() {
    mkfifo x.vert
    echo old >x.spv
    glslcc x.vert -o x.spv &
    exec 3>x.vert
    kill -KILL $!
    exits 137 wait $!
    holds x.spv old
}

test_output_failures_name_their_cause() {
    shader x.vert
    mkdir folder
    refuses "cannot write '/dev/full': No space left on device" glslcc x.vert -o /dev/full
    refuses "cannot write '<stdout>': No space left on device" sh -c 'glslcc x.vert -o - >/dev/full'
    refuses "cannot write 'none/x.spv': No such file or directory" glslcc x.vert -o none/x.spv
    refuses "cannot write 'folder': Is a directory" glslcc x.vert -o folder
    refuses "cannot write 'none/x.d'" glslcc x.vert -MD -MF none/x.d
    [ ! -e a.spv ]
}

test_output_through_links() {
    posix_only
    shader x.vert
    glslcc x.vert
    mkdir folder
    ln -s real.spv folder/link.spv
    for _ in dangling existing; do
        glslcc x.vert -o folder/link.spv
        [ -L folder/link.spv ]
        cmp folder/real.spv a.spv
        echo old >folder/real.spv
    done
}

test_output_through_pipes_and_descriptors() {
    posix_only
    shader x.vert
    glslcc x.vert
    mkfifo pipe
    glslcc x.vert -o pipe &
    cmp pipe a.spv
    wait $!
    [ -p pipe ]
    echo first >log
    glslcc x.vert -o /dev/stdout >>log
    (echo first && cat a.spv) | cmp - log
}

test_output_permissions() {
    posix_only
    shader x.vert
    (umask 027 && glslcc x.vert)
    [ "$(stat -c %a a.spv)" = 640 ]
    chmod 604 a.spv
    glslcc x.vert
    [ "$(stat -c %a a.spv)" = 604 ]
}

test_output_is_never_an_input() {
    shader x.vert '#include "a.h"'
    echo '// header' >a.h
    echo x.vert >arguments
    ln -s x.vert link
    cat x.vert a.h arguments >before
    for output in x.vert ./x.vert link a.h arguments; do
        refuses "the output '$output' is also an input" glslcc @arguments -o "$output"
    done
    refuses 'also an input' glslcc x.vert -MD -MF a.h
    refuses 'also an input' glslcc x.vert --reflect=x.vert
    cat x.vert a.h arguments | cmp - before
    shader x.vert.spv '#pragma shader_stage(vertex)'
    exits 1 glslcc -c x.vert x.vert.spv
    has x.vert.spv '#pragma'
}

test_output_is_never_another_output() {
    shader one/x.vert
    shader two/x.vert
    refuses "would all write 'x.vert.spv'" glslcc -c one/x.vert two/x.vert
    refuses "would all write 'x.spv'" glslcc -c one/x.vert two/x.vert -o x.spv
    refuses 'two outputs' glslcc one/x.vert -o x.spv -MD -MF ./x.spv
    [ "$(find . -type f | wc -l)" = 4 ]
}

test_output_depends_only_on_the_input() {
    shader x.frag 'layout(binding = 0) uniform U { mat4 m; } u;'
    glslcc x.frag
    env -i PADDING="$(seq 1000)" "$(command -v glslcc)" "$PWD/x.frag" -o - | cmp - a.spv
    [ "$(od -An -tx4 -j8 -N4 a.spv)" = ' 00000000' ]
}

test_tools_are_found_without_path() {
    posix_only
    shader x.vert
    exits 0 env PATH=/nonexistent "$(command -v glslcc)" --validate -S x.vert -o -
    has out OpEntryPoint
}

test_validation_failure_writes_nothing() {
    shader x.vert '#extension GL_EXT_spirv_intrinsics : require' 'spirv_execution_mode(7);'
    refuses 'spirv-val rejects' glslcc --validate x.vert
    has err 'error: line'
    [ ! -e a.spv ]
}

test_parallel_run_equals_a_serial_one() {
    for i in $(seq 30); do
        printf '#version 450\n#extension GL_XYZ_%s : enable\nvoid main() { gl_PointSize = %s; }\n' "$i" "$i" >"$i.vert"
    done
    shader 7.vert 'int x = y;'
    for threads in 1 8; do
        mkdir "j$threads"
        (cd "j$threads" && exits 1 glslcc -j "$threads" -c -MD --reflect=- ../*.vert ../none.vert)
    done
    diff -r j1 j8
    [ "$(find j8 -name '*.spv' | wc -l)" = 29 ]
}
