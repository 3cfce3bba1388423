# shellcheck shell=bash disable=SC2154

test_malformed_messages_get_errors() {
    shader x.vert
    : >session
    send '{"id":1,"method":"shutdown"}'
    send '{"id":2,"method":"initialize"}'
    for message in '{"id":3,' '[]' '{"id":4}' '{"id":{},"method":"shutdown"}' '{"id":5,"method":"what"}' '{"method":"what"}' \
        '{"id":6,"method":"textDocument/hover","params":7}' "{\"id\":7,\"method\":\"textDocument/hover\",\"params\":{$(document x.vert)}}"; do
        send "$message"
    done
    printf 'Content-Length: many\r\n\r\n' >>session
    open x.vert
    serve
    sed -n 's/{"id":\([a-z0-9]*\),"error":{"code":\([-0-9]*\).*/\1 \2/p' all |
        holds - '1 -32002' 'null -32700' 'null -32600' '4 -32600' 'null -32600' '5 -32601' '6 -32602' '7 -32602' 'null -32700'
    has out '"diagnostics":[]'
}

# nested DEPTH: a request with so many arrays in one another.
nested() {
    send "{\"id\":$1,\"method\":\"what\",\"params\":$(head -c "$1" /dev/zero | tr '\0' '[')$(head -c "$1" /dev/zero | tr '\0' ']')}"
}

test_edges_of_json() {
    start
    nested 2047
    nested 2048
    nested 1000000
    send '{"id":1,"method":"what"} x'
    send '{"id":2,"method":"what",}'
    send '{"id":3,"method":"\q"}'
    send '{"id":4,"id":5,"method":"what"} '
    send '{"id":-1.5e3,"method":"what"}'
    send '{"i\u0064":"\u00e9\ud83d\ude00\n\u0000\"\/","method":"what"}'
    send "{\"id\":6,\"method\":\"what\",\"params\":{$(seq -f '"%.0f":[],' 300000)\"\":0}}"
    serve
    sed -n 's/{"id":\(.*\),"error":{"code":\([-0-9]*\).*/\1 \2/p' all | holds - '2047 -32601' 'null -32700' 'null -32700' \
        'null -32700' 'null -32700' 'null -32700' '5 -32601' '-1.5e3 -32601' '"é😀\n\u0000\"/" -32601' '6 -32601'
}

test_exit_status() {
    start
    exits 1 "$build/glslcc-lsp" <session
    send '{"id":1,"method":"shutdown"}'
    send '{"method":"exit"}'
    exits 0 "$build/glslcc-lsp" <session
}

# Types each shader out, and at every STRIDE-th character asks about the end. It prints how many requests it made to 'count'.
# shellcheck disable=SC2016
typist='
function send(text) { printf "Content-Length: %d\r\n\r\n%s", length(text), text }
function ask(method) { send("{\"id\":1,\"method\":\"textDocument/" method "\",\"params\":{" document ",\"newName\":\"n\",\"position\":" end ",\"range\":{\"start\":" end ",\"end\":" end "}}}"); asked++ }
BEGIN { end = "{\"line\":99999,\"character\":0}"; count = split("completion signatureHelp definition documentSymbol codeAction prepareRename semanticTokens/full documentHighlight inlayHint", methods, " ") }
FNR == 1 {
    if (document) send("{\"method\":\"textDocument/didClose\",\"params\":{" document "}}")
    document = "\"textDocument\":{\"uri\":\"file://" FILENAME "\"}"; typed = ""
    send("{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":\"file://" FILENAME "\",\"text\":\"\"}}}")
}
{
    for (i = 1; i <= length($0) + 1; i++) {
        character = i > length($0) ? "\\n" : substr($0, i, 1)
        typed = typed (character == "\"" || character == "\\" ? "\\" character : character < " " || character > "~" ? " " : character)
        if (++position % stride) continue
        send("{\"method\":\"textDocument/didChange\",\"params\":{" document ",\"contentChanges\":[{\"range\":{\"start\":" end ",\"end\":" end "},\"text\":\"" typed "\"}]}}")
        typed = ""; ask("hover"); ask(methods[position / stride % count + 1])
    }
}
END { print asked >"count"; send("{\"id\":2,\"method\":\"shutdown\"}") }'

# survives_prefixes PART: every other shader, so that two can run side by side.
survives_prefixes() {
    mkdir "$work/prefixes$1"
    cd "$work/prefixes$1"
    cp -r "$root/testdata/goldens" .
    for file in "$root"/testdata/cases/*.cases; do
        mkdir "$(basename "$file")"
        split_cases "$file" "$(basename "$file")" >/dev/null
    done
    find "$PWD" -mindepth 2 -type f ! -name '*.out' ! -name '*.glsl' | sort | awk "NR % 2 == $1" >files
    start
    xargs -d '\n' -x env LC_ALL=C awk -v stride="$STRIDE" "$typist" <files | cat session - | "$build/glslcc-lsp" | grep -ao '{"id":1,' | wc -l >answered
    [ "$(cat count)" -gt 100 ]
    diff count answered
}

check_prefixes() {
    check "prefixes_$1" survives_prefixes "$1"
}
printf '%s\n' 0 1 | side_by_side check_prefixes

# peak_after EDITS: the server's peak memory, in kilobytes.
peak_after() {
    start
    open x.vert
    LC_ALL=C awk -v count="$1" -v document="$(document x.vert)" 'BEGIN { for (i = 0; i < count; i++) {
        text = "{\"method\":\"textDocument/didChange\",\"params\":{" document ",\"contentChanges\":[{\"text\":\"#version 450\\nint name" i " = missing;\"}]}}"
        printf "Content-Length: %d\r\n\r\n%s", length(text), text } }' >>session
    send '{"id":"last","method":"shutdown"}'
    mkfifo input
    "$build/glslcc-lsp" <input >replies &
    exec 3>input
    cat session >&3
    while kill -0 $! && ! tail -c 100 replies | grep -q last; do sleep 0.1; done
    awk '/VmHWM/ { print $2 }' "/proc/$!/status"
    exec 3>&-
    wait $!
    rm input replies
}

test_memory_stays_flat() {
    [ -z "${SANITIZED:-}" ] || skip 'a sanitizer holds freed memory back'
    shader x.vert
    few=$(peak_after 100)
    many=$(peak_after 100000)
    [ "$many" -lt $((few + 500)) ]
}
