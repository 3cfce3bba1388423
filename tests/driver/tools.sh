# shellcheck shell=bash
# -S and --validate run programs of SPIRV-Tools.

# fake_tool FOLDER SCRIPT: a spirv-dis that runs the script.
fake_tool() {
    mkdir -p "$1"
    printf '#!/bin/sh\n%s\n' "$2" >"$1/spirv-dis"
    chmod +x "$1/spirv-dis"
}

test_tools_come_from_the_prefix_and_then_from_the_path() {
    posix_only
    shader x.comp
    fake_tool elsewhere 'echo from the path'
    mkdir prefix
    cp "$build/glslcc" prefix
    refuses 'cannot run spirv-dis' env PATH=/nowhere prefix/glslcc -S x.comp
    PATH=$PWD/elsewhere prefix/glslcc -S x.comp
    holds x.comp.spvasm 'from the path'
    fake_tool prefix 'echo from the prefix'
    PATH=$PWD/elsewhere prefix/glslcc -S x.comp
    holds x.comp.spvasm 'from the prefix'
}

test_tools_that_die_midway_leave_the_old_output() {
    posix_only
    shader x.comp
    fake_tool prefix 'echo half; kill -KILL $$'
    cp "$build/glslcc" prefix
    echo old >x.txt
    refuses spirv-dis prefix/glslcc -S x.comp -o x.txt
    holds x.txt old
}

test_tools_need_no_room_on_a_disk() {
    posix_only
    shader x.comp "const int table[] = { $(seq -s, 20000) };" 'layout(binding = 0) buffer B { int b; };'
    sed -i 's/{}/{ b = table[b]; }/' x.comp
    glslc -S x.comp -o expected
    # A build for coverage must not write its counts either.
    (ulimit -f 0 && TMPDIR=/nowhere GCOV_PREFIX=/dev/null glslc --validate -S x.comp -o - 2>/dev/null) | cmp - expected
}

test_tools_run_where_the_parent_ignores_children() {
    shader x.comp
    silently env --ignore-signal=CHLD glslc --validate -S x.comp
    has x.comp.spvasm OpFunctionEnd
}
