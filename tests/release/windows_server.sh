# shellcheck shell=bash disable=SC2154
# The zip's language server, under Wine, in a workspace as VS Code on Windows presents one.

# Wine's drive Z: is the root.
document() {
    echo "\"textDocument\":{\"uri\":\"file:///z%3A$PWD/$1\"${2:+,$2}}"
}

start_on_windows() {
    unpack windows-x86_64
    : >session
    send "{\"id\":0,\"method\":\"initialize\",\"params\":{\"rootUri\":\"file:///z%3A$PWD\"}}"
}

# request ID METHOD FILE TEXT [PARAMETERS]
request() {
    send "{\"id\":$1,\"method\":\"textDocument/$2\",\"params\":{$(document "$3"),\"position\":$(position "$3" "$4")${5:+,$5}}}"
}

# Leaves the messages in 'all', with the URIs of this folder cut short. Each must be as long as its header says.
serve_on_windows() {
    send '{"id":"end","method":"shutdown"}'
    WINEPATH=$PWD $RUN_WINDOWS "$prefix/bin/glslcc-lsp.exe" <session >replies
    LC_ALL=C awk 'BEGIN { RS = "Content-Length: "; FS = "\r\n\r\n" } NR > 1 { print $2; if (length($2) != $1) exit 1 }' replies |
        sed -E "s,file:///(z%3A|Z:)$PWD/,,g" >all
}

reply() {
    grep "^{\"id\":$1," all >out
}

test_windows_server() {
    mkdir -p 'größe/Lib' build
    printf 'float gain() { return GAIN; }\r\n' >größe/Lib/Gain.glsl
    printf 'float gain() { return GAIN; }\r\nconst float unsaved = 1;\r\n' >unsaved
    printf '%s\r\n' '#version 450' '#include <gain.GLSL>' 'void main() {' '    float x = gain() + unsaved + misspelt;' '}' >größe/a.frag
    printf '%s\r\n' '#version 450' '#define GAIN 1.' '#include "Lib\Gain.glsl"' 'void main() { gl_PointSize = gain(); }' >größe/closed.vert
    # The build spells the drive, a folder and the separators otherwise than the editor.
    printf '[{"directory":"z:%s\\\\GRößE","file":"A.frag",\r\n"command":"\\"C:\\\\My SDK\\\\glslc.exe\\" -DGAIN=2. -I .\\\\lib A.frag"}]' \
        "${PWD//\//\\\\}" >build/compile_commands.json
    start_on_windows
    open größe/Lib/Gain.glsl unsaved
    open größe/a.frag
    send $'{"id":1,\r\n"method":"glslcc/currentVariant","params":{'"$(document größe/a.frag)}}"
    request 2 definition größe/a.frag 'ga^in()'
    request 3 rename größe/a.frag 'ga^in()' '"newName":"boost"'
    serve_on_windows

    grep 'a.frag","version' all | tail -1 | grep -o '"message":"[^"\]*' | holds - "\"message\":\"undeclared variable 'misspelt'"
    reply 1
    has out '"-DGAIN=2."'
    reply 2
    has out '"uri":"größe/Lib/Gain.glsl"'
    reply 3
    grep -o '"[^"]*":\[{"range' out | cut -d'"' -f2 | LC_ALL=C sort | holds - gr%C3%B6%C3%9Fe/closed.vert größe/Lib/Gain.glsl größe/a.frag
}

test_windows_server_formats() {
    x86_64-w64-mingw32-gcc "$root/tests/platforms/relay.c" -o clang-format.exe
    mkdir 'a b'
    printf '%s\r\n' '#version 450' 'void main() {' 'int a;' 'int b;' '}' >'a b/x.frag'
    start_on_windows
    open 'a b/x.frag'
    send "{\"id\":1,\"method\":\"textDocument/formatting\",\"params\":{$(document 'a b/x.frag'),\"options\":{\"tabSize\":3}}}"
    serve_on_windows
    reply 1
    grep -o '"newText":"[^"]*"' out | holds - '"newText":"\r\n   "' '"newText":"\r\n   "'
}
