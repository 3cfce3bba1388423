# shellcheck shell=bash disable=SC2154
# Compares each shader under testdata/goldens with the .spv.out beside it, and validates its module. With REGENERATE=1
# it prints the differences and rewrites those files.

matches_golden() {
    cd "$root/${1%/*}"
    local name=${1##*/} actual
    actual=$(echo "$name" && { glslcc "${@:2}" -fverify-ir --validate -S -o - "$name" 2>&1 || echo "No SPIR-V was generated."; })
    # Older tools refuse new extensions, and print the names that the first vendor gave.
    if has_old_tools && ! cmp -s "$name.spv.out" - <<<"$actual" &&
        { grep -qE "$unknown_to_old_tools" <<<"$actual" || grep -qE 'OpCapability (RayTracingKHR|MeshShadingEXT|GroupNonUniformPartitioned)' "$name.spv.out"; }; then
        skip "$old_tools"
    elif grep -q '^error: line' <<<"$actual"; then
        complain "invalid module" "$actual"
    elif ! diff -u -N --label "$1.spv.out" --label actual "$name.spv.out" - <<<"$actual" >&3; then
        [ -n "${REGENERATE:-}" ] || complain "if the difference is right, run 'make goldens'"
        printf '%s\n' "$actual" >"$name.spv.out"
    fi
}

list_goldens | while read -ra words; do
    check "${words[0]#testdata/goldens/}" matches_golden "${words[@]}" 3>&1
done
