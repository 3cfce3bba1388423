# shellcheck shell=bash disable=SC2154,SC2016
# Comments, hints, colours, highlights, searches, include paths and formatting.

# request METHOD FILE [PARAMETERS]: about a whole file.
request() {
    start "${CAPABILITIES:-}"
    open "$2"
    send "{\"id\":1,\"method\":\"textDocument/$1\",\"params\":{$(document "$2")${3:+,$3}}}"
    serve
}

# explains FILE: each line of the input is a place, '|', and all that a hover says between its code and any other prose.
explains() {
    while IFS='|' read -r place text; do
        ask hover "$1" "$place"
        sed -E 's/.*"value":"//; s/"\},"range".*//; s/(\\n)?(In std|Needs|\/\/ other).*//; s/(\\n)+$//' out |
            awk '{ at = index($0, "\\n\\n"); print at ? substr($0, at + 4) : "" }' | holds - "$text"
    done
}

write_commented() {
    cat >lib.glsl <<'END'
// A heading, and no declaration's comment.

/**
 * Mixes two things.
 *
 * @param a the first
 */
float blend(float a, float b);
END
    cat >a.frag <<'END'
#version 450
#include "lib.glsl"
// ----------
// How many.
// ----------
#define COUNT 2 // at most 4
#define PLAIN 3
int afterMacro;
/// The frame's data.
layout(binding = 0)
uniform Frame {
    float time; ///< In seconds,
                ///< since the start.
    float bare;
    /* Two of them. */ float left, right;
} frame;
struct Pair { float first; float second; }; // not second's
float one; float two; // Only two's.
float blend(float a, float b) { return a + b; }
// Scales.
float scale(float value, // What to scale.
            // By how much.
            float factor) { return value * factor; }
float twice(float only) // Doubles.
{
    // Not the counter's.
    for (int i = 0; i < COUNT + PLAIN; i++) only += afterMacro;
    return only;
}
void main() {
    Pair pair = Pair(one, two);
    blend(frame.time, scale(frame.bare, frame.right + twice(pair.second)));
}
END
}

test_hover_shows_comments() {
    write_commented
    sed 's/$/\r/' a.frag >crlf.frag
    for file in a.frag crlf.frag; do
        explains $file <<'END'
    ^blend(|Mixes two things.\n\n@param a the first
< ^COUNT|How many.\n\nat most 4
+ ^PLAIN|
+= ^afterMacro|
(^frame.time|The frame's data.
frame.^time|In seconds,\nsince the start.
frame.^bare|
frame.^right|Two of them.
pair.^second|
Pair(^one|
one, ^two|Only two's.
, ^scale(|Scales.
return ^value|What to scale.
* ^factor|By how much.
+ ^twice|Doubles.
return ^only|
^i++|
END
    done
}

test_comments_stay_text_in_markdown() {
    shader x.vert '// # [link](x) <b>*bold*</b> a * b snake_case `a*b`' '// 1. _one_' 'int value;'
    CAPABILITIES='"textDocument":{"hover":{"contentFormat":["markdown"]}}' ask hover x.vert '^value'
    has out '```\n\n\\# \\[link](x) \\<b>\\*bold\\*\\</b> a * b snake_case `a*b`  \n1\\. \\_one\\_\n'
}

test_builtins_have_their_sentences() {
    shader x.geom 'layout(points) in; layout(points, max_vertices = 1) out;' \
        'void f() { gl_Position = gl_in[0].gl_Position * atan(1.0) * mix(1.0, 2.0, true); gl_PrimitiveID = gl_MaxViewports; }'
    explains x.geom <<'END'
{ ^gl_Position|The vertex's position in clip space, before the division by `w`.
^gl_in|The previous stage's built-in outputs, for each vertex of the patch or primitive.
].^gl_Position|The vertex's position in clip space, before the division by `w`.
^atan|The angle from -pi/2 to pi/2 that has this tangent.
^mix|Takes each component from `y` where `a` is true, and from `x` where it is false.
^gl_PrimitiveID|The number that fragments of this primitive will read as `gl_PrimitiveID`.
^gl_MaxViewports|How many viewports `gl_ViewportIndex` can choose from.
END
}

test_completion_and_signatures_are_explained() {
    write_commented
    ask completion a.frag 'Pair(^one'
    for text in 'Scales.' 'How many.\n\nat most 4' "The frame's data." 'The hyperbolic sine.' 'Whether the fragment is on the front'; do
        has out "\"documentation\":{\"kind\":\"plaintext\",\"value\":\"$text"
    done
    ask completion a.frag 'frame.^time'
    has out 'In seconds'
    ask signatureHelp a.frag ', scale(^'
    has out '"value":"Scales."'
}

# hinted FILE: prints the file with each hint in place, between < and >, and without the lines that have none.
hinted() {
    request inlayHint "$1" '"range":{"start":{"line":0,"character":0},"end":{"line":999,"character":0}}'
    { grep -oE '"line":[0-9]+,"character":[0-9]+\},"label":"[^"]*' out || true; } | sed -E 's/"line":|"character":|\},"label"//g; s/,/ /; s/:"/ /' |
        tac | awk 'FILENAME != "-" { text[FNR - 1] = $0; count = FNR; next }
            { label = $0; sub(/^[0-9]+ [0-9]+ /, "", label); has[$1]; text[$1] = substr(text[$1], 1, $2) "<" label ">" substr(text[$1], $2 + 1) }
            END { for (i = 0; i < count; i++) if (i in has) print text[i] }' "$1" -
}

test_hints_of_offsets() {
    shader x.vert 'struct Both { float a[2]; float b; };' 'struct Unused { float c; };' \
        'layout(binding = 0) uniform U { float f; vec3 v, w; Both both; layout(offset = 256) int last; };' \
        'layout(binding = 1) buffer B { Both more[]; };' 'layout(location = 0) out Out { vec2 uv; };'
    hinted x.vert | holds - 'struct Both { float a[2];<offset 0> float b;<std140 offset 32 | std430 offset 8> };' \
        'layout(binding = 0) uniform U { float f;<offset 0> vec3 v,<offset 16, after a gap of 12> w;<offset 32, after a gap of 4> Both both;<offset 48, after a gap of 4> layout(offset = 256) int last; };' \
        'layout(binding = 1) buffer B { Both more[];<offset 0> };'
}

test_no_offsets_that_a_driver_chooses() {
    echo --no-spirv >compile_flags.txt
    shader x.vert 'uniform A { float a; };' 'layout(packed) uniform B { float b; };' 'layout(std140) uniform C { float c; };'
    hinted x.vert | holds - 'layout(std140) uniform C { float c;<offset 0> };'
    ask hover x.vert 'float ^b;'
    lacks out offset
}

test_hints_of_parameters() {
    shader x.frag '#define TWICE(x) x + x' '#define BOTH 1.0, 2.0' '#define HIDDEN add(1, 2)' 'struct Ray { vec2 from; float size; };' \
        'layout(binding = 0) uniform sampler2D map;' 'float add(float left, float right) { return left + right; }' \
        'void split(float whole, out float size) { size = whole; }' 'void f(Ray ray, float left) {' \
        'add(left, add(vec2(1, 2)[0], (1, 2)));' 'split(1, ray.size); split(2, left); modf(left, left);' 'TWICE(add(1, HIDDEN)); add(BOTH);' \
        'Ray(vec2(0), clamp(1.0, 0.0, sin(2.0))); textureLod(map, ray.from, 0);' '}'
    hinted x.frag | holds - 'add(left, <right:>add(<left:>vec2(1, 2)[0], <right:>(1, 2)));' \
        'split(<whole:>1, <out>ray.size); split(<whole:>2, <out size:>left); modf(left, <out>left);' \
        'TWICE(add(<left:>1, <right:>HIDDEN)); add(<left:>BOTH);' \
        'Ray(<from:>vec2(0), <size:>clamp(1.0, <minVal:>0.0, <maxVal:>sin(2.0))); textureLod(map, ray.from, <lod:>0);'
}

test_hints_follow_a_header() {
    echo 'struct S { float a; };' >s.glsl
    shader x.vert '#include "s.glsl"'
    start '"workspace":{"semanticTokens":{"refreshSupport":true},"inlayHint":{"refreshSupport":true}}'
    open x.vert
    cp session opened
    send "{\"method\":\"textDocument/didChange\",\"params\":{$(document x.vert '"version":2'),\"contentChanges\":[]}}"
    serve
    lacks all /refresh
    mv opened session
    open s.glsl
    serve
    has all workspace/semanticTokens/refresh
    has all workspace/inlayHint/refresh
}

test_highlights() {
    shader x.vert '#define BUMP total.x++' 'void give(out float to) { to = 1; }' 'void f() {' 'vec2 total = vec2(0);' \
        '{ float total = 1; total++; }' 'give(total[0]); BUMP; BUMP;' 'gl_PointSize = total.y; }'
    ask documentHighlight x.vert '^total.y'
    grep -oE '"start":\{"line":[0-9]+,"character":[0-9]+|"kind":.' out | tr -dc '0-9,\n' | paste -sd' ' |
        holds - '1,13 3 4,5 3 6,5 3 7,15 2'
}

test_semantic_tokens() {
    shader x.vert '#define HALF(v) v / level' 'struct S { float m; };' 'const float level = 2;' \
        'void f(S s) { /* é */ float x = HALF(sin(s.m)); gl_Position.x = x; }'
    CAPABILITIES='"general":{"positionEncodings":["utf-8"]}' request semanticTokens/full x.vert
    has all '["comment","macro","function","variable","parameter","property","struct"],"tokenModifiers":["declaration","readonly","static","defaultLibrary"]'
    sed 's/.*\[//; s/\].*//' out | tr , '\n' | paste - - - - - | LC_ALL=C awk 'FILENAME != "-" { text[FNR - 1] = $0; next }
        { line += $1; at = ($1 ? 0 : at) + $2; print substr(text[line], at + 1, $3) ":" $4 ":" $5 }' x.vert - | paste -sd' ' |
        holds - 'HALF:1:1 level:3:6 S:6:1 m:5:1 level:3:7 f:2:1 S:6:0 s:4:1 x:3:1 HALF:1:0 sin:2:8 s:4:0 m:5:0 gl_Position:3:12 x:5:0 x:3:0 main:2:1'
}

# search QUERY: prints the name, kind and line of each symbol that is found, in a session that has been started.
search() {
    send "{\"id\":1,\"method\":\"workspace/symbol\",\"params\":{\"query\":\"$1\"}}"
    serve
    sed 's/{"name":/\n/g' out | sed -nE 's/^"([^"]*)","kind":([0-9]+).*"uri":"([^"]*)".*"start":\{"line":([0-9]+),"character":([0-9]+).*/\1 \2 \3:\4:\5/p'
}

test_workspace_symbols() {
    mkdir lib
    printf '\xef\xbb\xbf%s\n' '#define LIGHT_COUNT 4' >lib/a.glsl
    printf '%s\n' 'struct Light { vec3 lightColour; };' 'float lightUp(Light light);' '#if 0' 'float lightUp(Light light) { float lightLocal; }' \
        '#endif' 'const int twilight = 1, other;' 'uniform Light largeHighTower; // float lightInComment;' >>lib/a.glsl
    start
    search LIGHT | holds - 'Light 23 lib/a.glsl:1:7' 'LIGHT_COUNT 14 lib/a.glsl:0:8' 'lightColour 8 lib/a.glsl:1:20' \
        'lightUp 12 lib/a.glsl:4:6' 'twilight 14 lib/a.glsl:6:10' 'largeHighTower 13 lib/a.glsl:7:14'
    has out '"containerName":"Light"'
    echo 'float lightNew;' >unsaved
    start
    send '{"id":1,"method":"workspace/symbol","params":{"query":""}}'
    open lib/a.glsl unsaved
    search light | holds - 'lightNew 13 lib/a.glsl:0:6'
}

test_completion_of_include_paths() {
    mkdir -p shaders/parts common/noise
    touch shaders/{near.glsl,picture.png,parts/part.h} common/{shared.glsl,noise/simplex.glsl}
    shader shaders/x.vert '#include "ne"' '#include "parts/' '#include <' '#include "common/noise/s"' 'int a = 4 / 2;'
    ask completion shaders/x.vert '"ne^"'
    offers near.glsl parts/
    withholds picture.png x.vert common/
    has out '"start":{"line":1,"character":10},"end":{"line":1,"character":13}},"newText":"near.glsl\""'
    ask completion shaders/x.vert 'parts/^'
    offers part.h
    ask completion shaders/x.vert 'noise/s^'
    offers simplex.glsl
    ask completion shaders/x.vert '4 /^' '"context":{"triggerKind":2,"triggerCharacter":"/"}'
    has out '"result":[]'
    echo -Icommon >compile_flags.txt
    ask completion shaders/x.vert '<^'
    has out '"newText":"shared.glsl>"'
    withholds near.glsl
}

# formatted METHOD FILE [PARAMETERS]: prints the file with the edits made.
formatted() {
    command -v clang-format >/dev/null || skip 'no clang-format'
    request "$1" "$2" "\"options\":{\"tabSize\":3,\"insertSpaces\":true}${3:+,$3}"
    has out '"result":['
    sed 's/{"range"/\n/g' out | sed -nE 's/[^0-9]*([0-9]+)[^0-9]*([0-9]+)[^0-9]*([0-9]+)[^0-9]*([0-9]+)\}\},"newText":"([^"]*)".*/\1 \2 \3 \4 :\5/p' |
        tac | awk 'FILENAME != "-" { start[FNR - 1] = length(text); text = text $0 "\n"; start[FNR] = length(text); next }
            { gap = substr($0, index($0, ":") + 1); gsub(/\\n/, "\n", gap); gsub(/\\r/, "\r", gap); gsub(/\\\\/, "\\", gap)
              text = substr(text, 1, start[$1] + $2) gap substr(text, start[$3] + $4 + 1) }
            END { printf "%s", text }' "$2" - >formatted
}

test_formatting() {
    printf '%s\n' '#version 450' '#include "z.glsl"' '#include "a.glsl"' 'layout(binding=0) uniform U {float a;float b;} u;' \
        'void main(){bool c=u.a>0^^u.b>0;' 'if(c){discard;}}' >x.cs
    formatted formatting x.cs
    holds formatted '#version 450' '#include "z.glsl"' '#include "a.glsl"' 'layout(binding = 0) uniform U {' '   float a;' '   float b;' '} u;' \
        'void main() {' '   bool c = u.a > 0 ^^ u.b > 0;' '   if (c) {' '      discard;' '   }' '}'
    cp formatted y.comp
    request formatting y.comp '"options":{"tabSize":3,"insertSpaces":true}'
    has out '"result":[]'
    printf '%s\r\n' 'int  a;' 'int  b;int c;' >z.vert
    formatted rangeFormatting z.vert '"range":{"start":{"line":1,"character":0},"end":{"line":1,"character":13}}'
    holds formatted $'int  a;\r' $'int b;\r' $'int c;\r'
}

test_formatting_follows_the_project() {
    mkdir shaders
    printf '%s\n' 'BreakBeforeBraces: Allman' 'IndentWidth: 8' 'ColumnLimit: 40' 'KeyOfTheFuture: 1' >.clang-format
    printf '%s\n' '#define SUM first + second + third + fourth // ^^above' 'void main(){' 'debugPrintfEXT("a string that GLSL could not join again");}' >shaders/x.vert
    formatted formatting shaders/x.vert
    holds formatted '#define SUM first + second + third + fourth // ^^above' 'void main()' '{' '        debugPrintfEXT(' '            "a string that GLSL could not join again");' '}'
    echo 'IndentWidth: wide' >.clang-format
    request formatting shaders/x.vert
    has out "clang-format failed"
    printf '%s\n' 'FixNamespaceComments: true' 'ShortNamespaceLines: 0' >.clang-format
    printf '%s\n' 'namespace n {' 'int a;' 'int b;' '}' >shaders/x.vert
    request formatting shaders/x.vert
    has out 'would change more than white space on line 5'
}

test_formatting_is_offered_only_with_clang_format() {
    start '"textDocument":{"formatting":{}}'
    send '{"id":"end","method":"shutdown"}'
    PATH=/nowhere "$build/glslcc-lsp" <session >without
    has without '"documentFormattingProvider":false'
    command -v clang-format >/dev/null || skip 'no clang-format'
    "$build/glslcc-lsp" <session >with
    has with '"documentFormattingProvider":true'
}
