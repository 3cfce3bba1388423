# shellcheck shell=bash disable=SC2154
# Hands the module of every golden and case to the tools that come after a compiler: spirv-opt -O must give a valid
# module, and spirv-cross must give GLSL that glslc compiles. They fail on some features whoever wrote the module, so a
# failure counts only where glslc's module of the same shader gets through. A comment '// not for TOOL: REASON' in a
# shader excuses it.
peer=$build/peers/bin/glslc

# Each takes a module, and a path with the stage's suffix where it may write. spirv-opt inlines without bound.
spirv_opt() { timeout 20 spirv-opt -O "$1" -o "$2.optimized" && spirv-val --scalar-block-layout "$2.optimized"; }
spirv_cross() { spirv-cross -V "$1" --output "$2" && "$peer" --target-env=vulkan1.3 "$2" -o /dev/null; }

# Not if the case expects an error, or its golden records one, or it is only checked.
makes_module() {
    ! grep -qE '// (error:|fails$)' "$2" && ! grep -qs '^No SPIR-V was generated' "$2.spv.out" &&
        ! [[ $* =~ --no-spirv|-fsyntax-only ]]
}

# try_shader FOLDER NAME [FLAG...]
try_shader() {
    local out
    out=$(mktemp -d -p "$work")
    cd "$1" || exit
    makes_module "$@" || return 0
    for level in -O0 -O; do
        if ! glslcc "${@:3}" "$level" "$2" -o "$out/ours" 2>"$out/log"; then
            check "$2 $level: glslcc" complain "$(head -3 "$out/log")"
            return
        fi
        for tool in spirv_opt spirv_cross; do
            grep -q "// not for $tool:" "$2" && continue
            if $tool "$out/ours" "$out/$2" >"$out/log" 2>&1; then
                tally passed
            elif ("$peer" "${@:3}" -O0 "$2" -o "$out/theirs" && $tool "$out/theirs" "$out/$2") >/dev/null; then
                check "$2 $level: $tool" complain "$(head -3 "$out/log")"
            fi
        done
    done 2>/dev/null
}

ln -s "$root/testdata" .
{
    for file in testdata/cases/*.cases; do
        folder=$(mktemp -d -p .)
        split_cases "$file" "$folder" | sed "s|^|$folder |"
    done
    list_goldens | sed -E 's,^([^ ]*)/,\1 ,'
} | side_by_side try_shader
