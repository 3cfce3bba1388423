# shellcheck shell=bash disable=SC2154
# A client of the language server: messages are written to the file 'session', and `serve` plays them all.

send() {
    local LC_ALL=C
    printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1" >>session
}

quote() {
    sed -e 's/[\\"]/\\&/g; s/\r/\\r/g; s/\t/\\t/g' | awk '{ printf "%s\\n", $0 }'
}

document() {
    echo "\"textDocument\":{\"uri\":\"file://$PWD/$1\"${2:+,$2}}"
}

# start [CAPABILITIES]
start() {
    : >session
    send "{\"id\":0,\"method\":\"initialize\",\"params\":{\"rootUri\":\"file://$PWD\",\"capabilities\":{${1:-}}}}"
}

# open FILE [FILE-WITH-ITS-UNSAVED-TEXT]
open() {
    send "{\"method\":\"textDocument/didOpen\",\"params\":{$(document "$1" "\"version\":1,\"text\":\"$(quote <"${2:-$1}")\"")}}"
}

# Leaves each of the server's messages on a line of 'all', and the last in 'out'.
serve() {
    send '{"id":"end","method":"shutdown"}'
    "$build/glslcc-lsp" <session | tr -d '\r\n' | sed "s/Content-Length: [0-9]*/\n/g; s,file://$PWD/,,g" | sed '1d; $d' >all
    tail -1 all >out
}

# position FILE TEXT: that of the '^' in TEXT, which is otherwise a part of a line of the file.
position() {
    LC_ALL=C awk -v before="${2%^*}" -v after="${2#*^}" '(at = index($0, before after)) {
        printf "{\"line\":%d,\"character\":%d}", NR - 1, at - 1 + length(before); found = 1; exit } END { exit !found }' "$1"
}

# ask METHOD FILE TEXT [PARAMETERS]: one request, in a session of its own.
ask() {
    local at
    at=$(position "$2" "$3")
    start "${CAPABILITIES:-}"
    open "$2"
    send "{\"id\":1,\"method\":\"textDocument/$1\",\"params\":{$(document "$2"),\"position\":$at,\"range\":{\"start\":$at,\"end\":$at}${4:+,$4}}}"
    serve
}

diagnose() {
    start "${CAPABILITIES:-}"
    open "$@"
    serve
}

# The places in 'out', as FILE:LINE:COLUMN from 1.
places() {
    grep -oE '"[^"]*\.(glsl|vert|frag|comp)"|"start":\{"line":[0-9]+,"character":[0-9]+' out |
        awk -F'[:,]' '/start/ { print file ":" $3 + 1 ":" $5 + 1; next } { gsub(/"/, ""); file = $0 }' | sort
}

offers() {
    for label in "$@"; do has out "\"label\":\"$label\""; done
}

withholds() {
    for label in "$@"; do lacks out "\"label\":\"$label\""; done
}
