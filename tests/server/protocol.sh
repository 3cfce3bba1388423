# shellcheck shell=bash disable=SC2154
# What editors differ in, and changes on the disk.

# edit FILE LINE START END TEXT
edit() {
    send "{\"method\":\"textDocument/didChange\",\"params\":{$(document "$1"),\"contentChanges\":[{\"text\":\"$5\",
        \"range\":{\"start\":{\"line\":$2,\"character\":$3},\"end\":{\"line\":$2,\"character\":$4}}}]}}"
}

test_forms_of_uri() {
    mkdir 'a b'
    echo '#error found' >'a b/h.glsl'
    for uri in "file:$PWD/a%20b" "FILE://$PWD/a b" "file://localhost$PWD/./a%20b"; do
        start
        send "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":\"$uri/x.frag\",\"text\":\"#include \\\"h.glsl\\\"\"}}}"
        serve
        has out '#error found'
    done
}

test_document_that_is_no_file() {
    start
    send '{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:1","text":"void main() { int a = 1; a = b; }"}}}'
    send '{"id":1,"method":"textDocument/rename","params":{"textDocument":{"uri":"untitled:1"},"position":{"line":0,"character":18},"newName":"c"}}'
    serve
    has all "undeclared variable 'b'"
    has out '"changes":{"untitled:1":['
}

test_client_process_id() {
    start
    send '{"id":1,"method":"shutdown"}'
    exits 0 "$build/glslcc-lsp" --stdio --clientProcessId=$$ <session
    exits 0 "$build/glslcc-lsp" --clientProcessId $$ --stdio <session
}

test_half_of_a_surrogate_pair() {
    shader x.vert '/**/ int a = b;'
    for first in '\ud83d\ud83d' '\\u' $'\xed\xa0\xbd\xb0'; do
        start
        open x.vert
        edit x.vert 1 2 2 "$first"
        serve
        places | holds - x.vert:2:16
    done
    start
    open x.vert
    edit x.vert 1 2 2 '\ud83d\ude00'
    edit x.vert 1 3 4 ''
    serve
    places | holds - x.vert:2:15
}

test_flags_in_utf16() {
    shader x.vert
    printf '\xff\xfe-\0D\0A\0' >compile_flags.txt
    diagnose x.vert
    has out 'if it is UTF-16'
}

test_unused_name_waits_while_it_is_typed() {
    printf '%s\n' '#version 450' 'void main() {' '' '}' >x.frag
    start
    open x.frag
    edit x.frag 2 0 0 'int a;'
    serve
    has out '"diagnostics":[]'
    start
    open x.frag
    edit x.frag 2 0 0 'int a;'
    edit x.frag 3 1 1 ' '
    serve
    has out unused-variable
}

# feed: passes on what has been sent, and waits until the server has dealt with it.
feed() {
    fed=$((${fed:-0} + 1))
    send "{\"id\":\"fed $fed\",\"method\":\"none\"}"
    cat session >&3
    : >session
    while kill -0 $! && ! grep -q "fed $fed" replies; do sleep 0.05; done
    grep -ao '"uri":"[^"]*x.frag","version":1,"diagnostics":\[.' replies | tail -1 >out
}

test_watched_files() {
    mkdir post
    shader post/x.frag '#include "h.glsl"'
    start '"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}'
    send '{"method":"initialized"}'
    open post/x.frag
    mkfifo input
    "$build/glslcc-lsp" <input >replies &
    exec 3>input
    feed
    has replies '"method":"client/registerCapability"'
    has out '[{'
    for step in 'mkdir -p new/lib; touch new/lib/h.glsl|new|[]' 'echo oops >new/lib/h.glsl|new/lib/h.glsl|[{' \
        ': >new/lib/h.glsl|new/lib/h.glsl|[]' 'rm -r new|new|[{'; do
        IFS='|' read -r change path expected <<<"$step"
        eval "$change"
        send "{\"method\":\"workspace/didChangeWatchedFiles\",\"params\":{\"changes\":[{\"uri\":\"file://$PWD/$path\"}]}}"
        feed
        has out "$expected"
    done
    exec 3>&-
    wait $! || true
}
