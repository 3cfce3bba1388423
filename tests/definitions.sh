# shellcheck shell=bash disable=SC2154
# The rows that stand in for newer SPIRV-Headers say what the pinned release does.

check_rows() {
    "$build/generate" --check "$HEADERS/spirv/unified1" . "$@"
}

test_spirv_rows_agree_with_the_headers() {
    grep -qs '"1.4.350.0"' "$HEADERS"/../conda-meta/spirv-headers-*.json || skip 'SPIRV-Headers other than 1.4.350'
    check_rows "$root"/sema/definitions/*/*.def
    echo 'spirv Op ReadClockKHR = 5056 (IdResultType, IdResult) declares ShaderClockKHR' >wrong.def
    refuses 'other operands' check_rows wrong.def
}

# with_row LINE...: generates the tables with one more file of rows.
with_row() {
    printf '%s\n' "$@" >more.def
    "$build/generate" "$HEADERS/spirv/unified1" . "$root"/sema/definitions/*/*.def more.def
}

test_core_and_khr_builtins_need_a_sentence() {
    refuses "'twice' is in the core language" with_row 'float twice(float x) needs 450 => FAdd(x, x)'
    refuses "'gl_Lane' is in the core" with_row 'variable in int gl_Lane needs KHR_shader_subgroup_basic => Layer'
    refuses "'gl_MaxLanes' is in the core" with_row 'constant int gl_MaxLanes = 4 needs EXT_ray_query | 460'
    refuses 'full stop' with_row 'constant int gl_MaxLanes = 4 says "How many"'
    with_row 'constant int gl_MaxLanes = 4 needs EXT_ray_query | lenient'
    with_row 'float twice(float x) => FAdd(x, x)' 'int twice(int x) => IAdd(x, x)' '    says "Doubles it."'
    [ "$(grep -c 'Doubles it' sentences.c)" = 2 ]
}

test_sentences_stay_out_of_the_compiler() {
    has "$build/generated/sentences.c" 'The hyperbolic sine.'
    lacks "$build/glslcc" 'The hyperbolic sine.'
}
