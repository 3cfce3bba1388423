# shellcheck shell=bash disable=SC2154
# The manual says what the product does.

test_extensions_are_listed() {
    diff -u "$root/docs/extensions.md" "$build/extensions.md" || complain "run 'make docs'"
}

test_json_example_is_real() {
    printf '#version 450\nvoid main()\n{\n    colour = vec4(1);\n}\n' >a.frag
    exits 1 glslcc -fdiagnostics-format=json a.frag
    diff <(example json "$root/docs/command-line.md" | tr -d ' \n') <(tr -d ' \n' <err)
}

test_worked_extension_is_real() {
    example def "$root/docs/definitions.md" | diff - "$root/sema/definitions/extensions/shader_clock.def"
}

test_named_files_exist() {
    cd "$root"
    grep -ohE '`(base|lexer|parser|sema|spvgen|driver|clients|tests|testdata|tools)/[a-z_/.]*`' README.md docs/*.md | tr -d '`' | xargs ls -d >/dev/null
}
