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

# Each link leads to a file, and to a heading of it.
test_links_lead_somewhere() {
    local page link file
    for page in "$root"/*.md "$root"/docs/*.md; do
        head -1 "$page" | grep -q '^# ' || complain "$page has no title"
        for link in $(grep -oE '\]\([^):]+\)' "$page" | tr -d ']()' || true); do
            file=${page%/*}/${link%#*}
            [[ $link != '#'* ]] || file=$page
            [ -e "$file" ] || complain "$page: no file for $link"
            [[ $link == *'#'* ]] || continue
            sed -n 's/^##* //p' "$file" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' >headings
            grep -qxFe "${link#*#}" headings || complain "$page: no heading for $link"
        done
    done
}

test_named_files_exist() {
    cd "$root"
    grep -ohE '`(base|lexer|parser|sema|spvgen|driver|clients|tests|testdata|tools)/[a-z_/.]*`' README.md docs/*.md | tr -d '`' | xargs ls -d >/dev/null
}
