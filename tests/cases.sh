# shellcheck shell=bash disable=SC2154
# Runs the small shaders in testdata/cases/*.cases, each of which carries what is expected of it.
# ONLY=PREFIX picks the files. Those named newest_* are validated by the SPIRV-Tools of tests/newest_tools.mk.
#
# A line '==== NAME.STAGE [FLAG...]' starts a shader; a NAME that ends in .glsl is only there to be included. Comments
# in the shader say what must happen:
#
#     // error: TEXT      this line gets an error, and TEXT is in the message or its label; likewise '// warning:'
#     // pedantic: TEXT   the shader is compiled again with -pedantic, and only then does this line get that error
#     // output: TEXT     TEXT is somewhere in the diagnostics, as in a note
#     // fails            the compile fails, with errors that no line of this shader can carry
#     // contains: REGEX  some line of the disassembly matches; '// lacks: REGEX' says that none does
#     // decorated: D A|B  there are instructions OpA and OpB, and each has the decoration D; or '// undecorated:'
#
# Any other error or warning fails the case. Without an expected error, the shader must compile and validate.

# shellcheck disable=SC2016
judge='
function expected(line, word,    at) { at = index(line, "// " word); return at ? substr(line, at + length(word) + 4) : "" }
function fault(text) { print "FAIL " group ": " name ": " text; faulty = 1 }
function judge_decorations(text, wanted, assembly, size,    words, opcodes, i, j, parts, count, has) {
    split(text, words, " ")
    for (i = 1; i <= size; i++) if (split(assembly[i], parts, " ") == 3 && parts[3] == words[1]) has[parts[2]]
    for (j = split(words[2], opcodes, "|"); j > 0; j--) {
        for (i = count = 0; i++ < size;)
            if (split(assembly[i], parts, " ") > 2 && parts[3] == "Op" opcodes[j] && ++count && (parts[1] in has) != wanted)
                fault(assembly[i] (wanted ? " lacks " : " has ") words[1])
        if (!count) fault("the module has no Op" opcodes[j])
    }
}
function judge(    line, number, count, diagnostics, header, assembly, size, i, word, text, found, fails, anywhere, status, all) {
    while ((getline line < (name ".log")) > 0) {
        all = all line "\n"
        if (line ~ /^[^ ].*: (error|warning): /) header[++count] = diagnostics[count] = line
        else if (line ~ /^ +\| / && count && header[count] == diagnostics[count]) diagnostics[count] = diagnostics[count] " " line
    }
    while ((getline line < (name ".out")) > 0) if (line !~ /\/\/ (contains|lacks):/) assembly[++size] = line
    while ((getline line < name) > 0) {
        number++
        for (word in severities) {
            if ((text = expected(line, word ":")) == "") continue
            fails = fails || word == "error"
            found = 0
            for (i = 1; i <= count; i++)
                if (index(header[i], name ":" number ":") == 1 && index(header[i], " " word ": ") && index(diagnostics[i], text))
                    found = matched[name, i] = 1
            if (!found) fault("line " number " lacks the " word ": " text)
        }
        if (line ~ /\/\/ fails$/) fails = anywhere = 1
        if ((text = expected(line, "output:")) != "" && !index(all, text)) fault("the diagnostics lack: " text)
        if ((text = expected(line, "decorated:")) != "") judge_decorations(text, 1, assembly, size)
        if ((text = expected(line, "undecorated:")) != "") judge_decorations(text, 0, assembly, size)
        for (word in searches) {
            if ((text = expected(line, word ":")) == "") continue
            for (i = found = 0; i++ < size && !found;) found = assembly[i] ~ text
            if (found != (word == "contains")) fault("it is not true that the module " word " " text)
        }
    }
    for (i = 1; i <= count && !anywhere; i++) if (!((name, i) in matched)) fault("unexpected " header[i])
    if ($2 != (fails ? 1 : 0) || all ~ /(^|\n)error: line/) fault("exit status " $2 "\n" all)
    close(name); close(name ".log"); close(name ".out")
}
BEGIN { severities["error"]; severities["warning"]; searches["contains"]; searches["lacks"] }
function is_too_new(    line, found) {
    while (unknown && (getline line < (name ".log")) > 0) found = found || line ~ unknown
    close(name ".log")
    return found
}
{ name = $1; if (is_too_new()) { print "skipped " reason >> results; next } }
{ faulty = 0; judge(); print (faulty ? "failed" : "passed") >> results }'

run_file() {
    cd "$(mktemp -d -p "$work")" || exit
    local unknown='' reason=$old_tools
    if has_old_tools || [[ $1 == newest_* && ! -e $build/newest-tools ]]; then
        unknown=$unknown_to_old_tools
        has_old_tools || reason='SPIRV-Tools older than 2026.4'
    fi
    if [[ $1 == newest_* && -e $build/newest-tools ]]; then # a copy has no tools beside it, and so takes those on PATH
        cp "$build/glslcc" .
        local PATH=$PWD:$build/newest-tools/bin:$PATH
    fi
    split_cases "$root/testdata/cases/$1" . >list || check "$1" complain "a name is used twice"
    while read -r name flags; do
        grep -q '// pedantic:' "$name" || continue
        sed -E 's,// pedantic:,// error:,; s,// (contains|lacks):.*,,' "$name" >"pedantic_$name"
        echo "pedantic_$name $flags -pedantic"
    done <list >more
    cat more >>list
    while read -r name flags; do
        local product=(-fverify-ir --validate -S -o "$name.out")
        [[ $flags =~ --no-spirv|-fsyntax-only ]] && product=()
        # shellcheck disable=SC2086
        glslcc $flags "${product[@]}" "$name" 2>"$name.log" </dev/null
        echo "$name $?"
    done <list >statuses
    awk -v group="$1" -v unknown="$unknown" -v reason="$reason" -v results="$work/results" "$judge" statuses
}

(cd "$root/testdata/cases" && ls "${ONLY:-}"*.cases) | side_by_side run_file
