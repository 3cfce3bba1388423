# Sourced by the scripts here: a scratch folder to work in, and the counting of results.
set -u
compiler=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
passed=0 failed=0

# check NAME COMMAND...
check() {
    local name=$1
    shift
    : >log
    if "$@"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAIL $name"
        head -c 600 log
    fi
}

# refuses TEXT ARGUMENT...: the compile exits with 1, says TEXT and writes nothing.
refuses() {
    local text=$1
    shift
    rm -f out.spv
    "$compiler" "$@" -o out.spv 2>log
    [ $? -eq 1 ] && grep -qaF -- "$text" log && [ ! -e out.spv ]
}

finish() {
    echo "$1: $passed passed, $failed failed"
    [ "$failed" -eq 0 ]
}
