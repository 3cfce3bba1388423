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
