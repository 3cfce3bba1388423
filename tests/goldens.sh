# shellcheck shell=bash disable=SC2154
# Compares each shader under testdata/goldens with the .spv.out beside it, and validates its module. With REGENERATE=1
# it prints the differences and rewrites those files.

matches_golden() {
    cd "$root/${1%/*}"
    local name=${1##*/} actual
    actual=$(echo "$name" && { glslcc "${@:2}" --validate -S -o - "$name" 2>&1 || echo "No SPIR-V was generated."; })
    if grep -q '^error: line' <<<"$actual"; then
        complain "invalid module" "$actual"
    elif ! diff -u -N --label "$1.spv.out" --label actual "$name.spv.out" - <<<"$actual" >&3; then
        [ -n "${REGENERATE:-}" ] || complain "if the difference is right, run 'make goldens'"
        printf '%s\n' "$actual" >"$name.spv.out"
    fi
}

list_goldens | while read -ra words; do
    check "${words[0]#testdata/goldens/}" matches_golden "${words[@]}" 3>&1
done
