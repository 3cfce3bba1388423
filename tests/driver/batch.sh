# shellcheck shell=bash
# --batch: many commands in one process, with the results of running them one by one.

# A source whose header has a group for each VALUE from 1 to 9, with nested ones, comments and continuations to skip.
variant_source() {
    for value in $(seq 9); do
        printf '#if VALUE == %s\n/*\n#endif\n*/\n#ifdef OTHER\n#else\n#endif\nconst int \\\nk = %s;\n' "$value" $((value * 11))
        printf '#elif VALUE == -%s\n#error negative\n#endif\n' "$value"
    done >values.glsl
    shader x.comp '#include "values.glsl"' 'layout(constant_id = 0) const int c = k;'
}

# same_as_separately FILE ARGUMENT...: runs the lines of FILE both ways, in folders of their own.
same_as_separately() {
    local number=0 line
    mkdir separate
    while read -r line; do
        number=$((number + 1))
        (cd separate && eval "glslcc ${*:2} $line") || echo "../$1:$number: error: this line of the batch failed" >&2
    done <"$1" >separate/out 2>separate/err
    for threads in 1 2 7; do
        mkdir "j$threads"
        (cd "j$threads" && glslcc "${@:2}" --batch "../$1" -j $threads >out 2>err) || touch "failed-$threads"
        diff -r separate "j$threads"
    done
}

test_batch_is_the_separate_commands() {
    variant_source
    for i in $(seq 120); do
        echo "-DVALUE=$((i % 13 - 2)) -MD -o 'v $i.spv'"
        ((i % 7)) || echo "-E -DVALUE=$((i % 9))"
        ((i % 31)) || echo '--no-such-option'
        ((i % 41)) || echo "-DVALUE=3 -g --sbs B buffer --reflect=r.json -o again.spv"
    done >list
    same_as_separately list ../x.comp --target-env=vulkan1.1
    ls failed-1 failed-2 failed-7 'j7/v 3.spv' >/dev/null
    has j7/err 'warning: the options that name'
    spirv-dis 'j7/v 110.spv' >assembly
    has assembly 'OpSpecConstant %int 44'
}

test_batch_lines_may_have_several_inputs() {
    shader a.vert
    shader b.frag
    shader c.frag 'int x = y;'
    printf '%s\n' '-c ../a.vert ../c.frag ../b.frag' '-c --link ../a.vert ../b.frag -g' '-M ../a.vert' >list
    same_as_separately list
    holds <(grep -c 'this line' j2/err) 1
}

test_batch_names_a_bad_line_and_goes_on() {
    shader x.vert
    shader bad.vert 'int x = y;'
    echo old >bad.spv
    printf '%s\n' '# a comment' '' 'bad.vert -o bad.spv' '"x.vert' '--batch list' '- -o in.spv' '--help' 'x.vert -o list' 'x.vert -o x.spv' >list
    exits 1 glslcc --batch list
    holds <(sed -n 's/^list:\([0-9]*\): error: this line of the batch failed$/\1/p' err) 3 4 5 6 7 8
    has err 'cannot start another batch'
    has err 'cannot compile the standard input'
    has err "the output 'list' is also an input"
    holds bad.spv old
    spirv-val x.spv
    exits 1 glslangValidator -V --batch - <<<'bad.vert'
    has err '<stdin>:1: error'
    exits 1 glslcc --batch - -j2 <<<'x.vert -j1'
    has err "'-j' applies to the whole batch"
}

test_batch_in_json() {
    shader bad.vert 'int x = y;'
    exits 1 glslcc -fdiagnostics-format=json --batch - <<<$'\nbad.vert'
    holds <(grep -E '^.$|"message"|"file"|"line"' err) '[' "    \"message\": \"undeclared variable 'y'\"," '    "file": "bad.vert",' \
        '    "line": 2,' '    "message": "this line of the batch failed",' '    "file": "<stdin>",' '    "line": 2,' ']'
}

test_batch_file_as_people_save_it() {
    shader x.vert
    printf '\xef\xbb\xbfx.vert -o a.spv\r\n \r\nx.vert -D"LONG=%s" -o b.spv\r\nx.vert -o c.spv' "$(seq -s' ' 40000)" >list
    silently glslcc --batch=list
    cmp a.spv b.spv
    cmp a.spv c.spv
    printf '\xff\xfex\0.\0v\0e\0r\0t\0\n\0' >wide
    refuses 'save it as UTF-8' glslcc --batch wide
    refuses "cannot read 'none'" glslcc --batch none
    silently glslcc --batch - </dev/null
}

test_batch_line_reads_what_an_earlier_one_wrote() {
    shader x.comp 'layout(constant_id = 0) const int c = VALUE;'
    for i in $(seq 30); do
        echo "made.comp -o before$i.spv"
        echo "-E ../x.comp -DVALUE=$i -o made.comp"
        echo "./made.comp -o after$i.spv"
    done >list
    same_as_separately list
    spirv-dis j7/after17.spv >assembly
    has assembly 'OpSpecConstant %int 17'
}

# A pipe can be read only once.
test_batch_reads_each_file_once() {
    posix_only
    shader x.vert '#include "once.glsl"' 'int x = ONE;'
    mkfifo once.glsl
    echo '#define ONE 1' >once.glsl &
    seq -f 'x.vert -o %g.spv' 50 | silently timeout 20 glslcc --batch - -j3
    cmp 1.spv 50.spv
}

test_batch_answers_a_pipe_line_by_line() {
    posix_only
    shader x.vert
    coproc glslcc --batch - -j2
    local answer lines=${COPROC[1]} process=$COPROC_PID
    for target in first second; do
        echo "-M x.vert -MT $target" >&"$lines"
        read -rt 20 answer <&"${COPROC[0]}"
        [ "$answer" = "$target: x.vert" ]
    done
    exec {lines}>&-
    wait "$process"
}

test_batch_has_one_depfile() {
    variant_source
    shader 'y z.vert'
    shader own.vert
    printf '%s\n' 'x.comp -DVALUE=1 -o 1.spv' 'x.comp -DVALUE=2 -o 2.spv' '"y z.vert" -o y.spv' 'own.vert -MF own.d' >list
    silently glslcc --batch list -MD -MF all.d
    holds all.d '1.spv 2.spv y.spv: x.comp values.glsl y\ z.vert list'
    holds own.d 'a.spv: own.vert'
    head -2 list | silently glslcc --batch - -MD -MF all.d -MT stamp -MP
    holds all.d 'stamp: x.comp values.glsl' 'x.comp:' 'values.glsl:'
    exits 1 glslcc --batch - -MD -MF all.d <<<none.vert
    has all.d stamp
    silently glslang -V --quiet --depfile all.d --batch - <<<'own.vert'
    holds all.d 'vert.spv: own.vert'
}

# Each line has a source of its own, and together those are larger than the limit.
test_batch_memory_does_not_grow() {
    posix_only
    [ -z "${SANITIZED:-}" ] || skip 'the sanitizer needs more address space'
    shader x.vert "/* $(seq -s' ' 1500) */"
    for folder in $(seq 100); do
        ln -s . "$folder"
    done
    printf '%s\n' {1..100}/{1..100}/{.,1}/x.vert >list
    (ulimit -v 65536 && silently glslcc --batch list -fsyntax-only -j2)
}

# threads_in_batch: how many a batch has while its first job waits on a pipe. Starting them does not wait for that job.
threads_in_batch() {
    rm -f slow.vert && mkfifo slow.vert
    { echo slow.vert && seq -f 'x.vert -DN=%g' 40; } >list
    glslcc --batch list -fsyntax-only "$@" &
    exec 9>slow.vert
    sleep 0.3
    find "/proc/$!/task" -mindepth 1 -maxdepth 1 | wc -l
    cat x.vert >&9
    exec 9>&-
    wait $!
}

test_batch_takes_tokens_from_the_jobserver() {
    posix_only
    [ -d /proc/self/task ] || skip 'no /proc'
    shader x.vert
    mkfifo tokens
    exec 7<>tokens
    [ "$(nproc)" = 1 ] || [ "$(MAKEFLAGS='' threads_in_batch)" -gt 1 ]
    [ "$(MAKEFLAGS='' threads_in_batch -j5)" = 5 ]
    [ "$(MAKEFLAGS='-j9 --jobserver-auth=7,7' threads_in_batch -j5)" = 1 ]
    [ "$(MAKEFLAGS='-j9 --jobserver-auth=3,4' threads_in_batch 3<&- 4<&-)" = 1 ]
    for name in 7,7 "fifo:$PWD/tokens"; do
        printf ab >&7
        [ "$(MAKEFLAGS="-j9 --jobserver-auth=$name" threads_in_batch -j5)" = 3 ]
        read -rt 5 -N 2 returned <&7
        [[ $returned == ab || $returned == ba ]]
    done
}

test_batch_shows_progress_on_a_terminal() {
    posix_only
    command -v script >/dev/null || skip "no 'script'"
    shader x.vert
    echo '{ echo x.vert; sleep 2.1; echo x.vert; echo none.vert; } | TERM=xterm glslcc --batch - -j1' >slow
    exits 1 script -qec 'sh slow' /dev/null
    has out $'glslcc: line 2 of the batch\r\033[Kglslcc: error: cannot read'
}
