# shellcheck shell=bash disable=SC2154
# Rename, which must never change what a shader computes.

# renames FILE TEXT NAME PLACE...: those are edited, and the user is told nothing.
renames() {
    ask rename "$1" "$2" "\"newName\":\"$3\""
    places | holds - "${@:4}"
    lacks all showMessage
}

# refuses_rename FILE TEXT NAME REASON
refuses_rename() {
    ask rename "$1" "$2" "\"newName\":\"$3\""
    has out '"error"'
    has out "$4"
}

# Few names, used in many ways, so that most renames collide with something.
write_crowded_project() {
    mkdir -p lib
    cat >lib/common.glsl <<'END'
#ifndef COMMON
#define COMMON
#define SCALE(a, b) ((a) * (b) * gain)
#define FIELD(s) s.x
#define JOIN(a, b) a##b
#ifndef STEPS
#define STEPS 2
#endif
struct Pair { float x, k; };
layout(binding = 0) uniform Settings { float gain; Pair pair; };
layout(binding = 1) uniform Other { float gain, t; } other;
const float k = 3.0, ab = 5.0;
float f(float a) { return a * k; }
float f(int a) { return float(a) + other.gain; }
float g(float b) { float a = sin(b); return SCALE(a, 2.0) + JOIN(a, b); }
#endif
END
    cat >lib/fog.glsl <<'END'
float fog(float t) { return t * other.t + f(1); }
END
    cat >a.frag <<'END'
#version 450
#include "lib/common.glsl"
#ifdef FOG
#include "lib/fog.glsl"
#endif
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
    float a = FIELD(uv), b = FIELD(pair);
    for (int i = 0; i < STEPS; i++) {
#if defined(FAST) && STEPS > 2
        float t = g(a);
        b += t * gain;
#elif defined FOG
        float x = fog(b);
        b += x + k;
#else
        float step = pair.k;
        b += step;
#endif
        { float gain = f(b); a += SCALE(b, a); }
    }
    colour = vec4(a, b, step(a, b), f(2));
}
END
    printf '%s\r\n' '#version 450' '#include "lib/common.glsl"' 'float t = 1.0;' \
        'void main() { Pair a = Pair(g(t), gain); gl_Position = vec4(a.x, a.k, cos(t), other.t); }' >b.vert
}

# Every module of the shaders in the current folder, without names.
compile_all() {
    for flags in "${configurations[@]}"; do
        for file in *.vert *.frag *.comp; do
            # shellcheck disable=SC2086
            [ ! -e "$file" ] || { glslang --quiet --target-env vulkan1.3 -g0 $flags "$file" -o module && cat module; } || return
        done
    done
}

# Picks words of the files at random, and asks to rename each to another of them, or to a new one.
# shellcheck disable=SC2016
random_renames='
{
    sub(/\/\/.*/, "")
    for (column = 0; match(substr($0, column + 1), /[A-Za-z_0-9]+/); column += RSTART + RLENGTH - 1) {
        word = substr($0, column + RSTART, RLENGTH)
        if (word ~ /^[0-9]/ || word ~ /^(float|int|uint|vec.|layout|define|void|return|location|binding|in|out)$/) continue
        place[++places] = "\"textDocument\":{\"uri\":\"file://" ENVIRON["PWD"] "/" FILENAME "\"},\"position\":{\"line\":" FNR - 1 ",\"character\":" column + RSTART - 1 "}"
        name[places] = word
    }
}
END {
    srand(seed)
    for (i = 1; i <= count; i++) {
        new = rand() < 0.15 ? "fresh" : name[int(rand() * places) + 1]
        text = "{\"id\":" i ",\"method\":\"textDocument/rename\",\"params\":{" place[int(rand() * places) + 1] ",\"newName\":\"" new "\"}}"
        printf "Content-Length: %d\r\n\r\n%s", length(text), text
    }
}'

# Applies the edits of one answer to the files of the current folder.
# shellcheck disable=SC2016
apply_edits='
function rewrite(    line, number, column, text) {
    for (number = 0; (getline line <file) > 0; number++) {
        for (column = length(line); column >= 0; column--)
            if ((file, number, column) in ends) line = substr(line, 1, column) new substr(line, ends[file, number, column] + 1)
        text = text line "\n"
    }
    close(file)
    printf "%s", text >file
}
{
    count = split($0, words, /[]["{}:,]+/)
    for (i = 1; i <= count; i++) {
        if (words[i] ~ /\./ && words[i + 1] == "range") files[file = words[i]]
        if (words[i] == "start") { ends[file, words[i + 2], words[i + 4]] = words[i + 9]; new = words[i + 11] }
    }
    for (file in files) rewrite()
}'

# keeps_modules COUNT FILE...: of so many renames at random, each that the server makes leaves every module as it was.
# Those are counted in `made`, and the refusals of a capture in `captures`.
keeps_modules() {
    compile_all >expected
    start
    for file in "${@:2}"; do open "$file"; done
    LC_ALL=C awk -v seed="${SEED:-1}" -v count="$1" "$random_renames" "${@:2}" >>session
    serve
    while read -r answer; do
        mkdir trial
        cp --parents "${@:2}" trial
        (cd trial && LC_ALL=C awk "$apply_edits" <<<"$answer" && compile_all | cmp - ../expected) || complain "$answer"
        rm -r trial
        made=$((made + 1))
    done < <(grep '"newText"' all)
    captures=$((captures + $(grep -c 'already means' all || true)))
}

test_random_renames_keep_the_modules() {
    local configurations=('' '-DFAST -DSTEPS=3' -DFOG) made=0 captures=0
    write_crowded_project
    printf '%s\n' -DSTEPS=2 >compile_flags.txt
    keeps_modules "${RENAMES:-500}" a.frag b.vert lib/common.glsl lib/fog.glsl
    [ $made -gt 40 ] && [ $captures -gt 40 ]
}

test_random_renames_keep_the_goldens() {
    local configurations=('') made=0 captures=0
    for golden in "$root"/testdata/goldens/*/*.{vert,frag,comp}; do
        cp "$golden" .
        ! compile_all >/dev/null 2>&1 || keeps_modules $((${RENAMES:-500} / 50)) "$(basename "$golden")"
        rm "$(basename "$golden")"
    done
    [ $made -gt 20 ] && [ $captures -gt 5 ]
}

test_rename_refuses_each_capture() {
    write_crowded_project
    while IFS='|' read -r file place name reason; do
        refuses_rename "$file" "$place" "$name" "$reason"
    done <<'END'
a.frag|float ^a = FIELD|step|already means something in a.frag
a.frag|float ^t = g|gain|already means something in a.frag, with -DFAST=1 -DSTEPS=3
b.vert|float ^t = 1|cos|already means something
b.vert|float ^t = 1|FIELD|is the name of a macro
b.vert|float ^t = 1|FOG|is the name of a macro in a.frag
lib/common.glsl|const float ^k|x|with -DFOG=1
lib/common.glsl|{ float ^gain; Pair|b|already means something
lib/common.glsl|{ float ^x, k|u|swizzle
lib/common.glsl|3.0, ^ab|c|pastes
lib/common.glsl|float ^g(|tan|already means something in GLSL
lib/common.glsl|#define ^FIELD|s|already means something in common.glsl
END
}

test_rename_reaches_skipped_text() {
    write_crowded_project
    renames lib/common.glsl 'float gain, ^t' time b.vert:4:85 lib/common.glsl:11:49 lib/fog.glsl:1:39
    printf '%s\n' '#version 450' '#define LEVEL 1' '#if LEVEL == 2' 'int size;' '#else' 'float size;' '#endif' \
        '#if 0' '#elif 1' '#elif LEVEL' '#endif' 'void main() { size = 1; }' >x.vert
    renames x.vert '{ ^size' width x.vert:12:15 x.vert:4:5 x.vert:6:7
    renames x.vert 'define ^LEVEL' STAGE x.vert:10:7 x.vert:2:9 x.vert:3:5
}

test_rename_follows_a_use_that_two_branches_decide() {
    printf '%s\n' '#version 450' 'float size;' 'void main() {' '#ifdef A' 'float size;' '#endif' '#ifdef B' 'size = 1;' '#endif' '}' >x.vert
    renames x.vert 'float ^size' width x.vert:2:7 x.vert:5:7 x.vert:8:1
}

test_rename_tells_what_it_leaves() {
    printf '%s\n' '#version 450' 'float size;' '#define UNUSED size' '#define OWN(size) size' '#if 0' 'size' '#endif' \
        'void main() { float twin = size; }' 'void other() {' '#if 0' 'twin' '#endif' '}' '#pragma export(size)' >x.vert
    ask rename x.vert 'float ^size' '"newName":"width"'
    places | holds - x.vert:2:7 x.vert:8:28
    has all "'size' is left as it is in x.vert:3, x.vert:6, x.vert:14,"
    renames x.vert 'float ^twin' copy x.vert:8:21
}

test_rename_reaches_linked_sources() {
    printf '%s\n' '#version 450' 'float level();' 'void main() { gl_PointSize = level(); }' >a.vert
    printf '%s\n' '#version 450' 'float taken() { return 1; }' 'float level() { return 2; }' >b.vert
    cp b.vert apart.vert
    echo '[{"file": "a.vert", "command": "glslc a.vert b.vert"}]' >compile_commands.json
    renames a.vert '= ^level' height a.vert:2:7 a.vert:3:30 b.vert:3:7
    refuses_rename a.vert '= ^level' taken 'already means something'
}

test_rename_reaches_the_other_stage() {
    printf '%s\n' '#version 330' 'in vec3 tint;' 'out vec3 shade;' 'void main() { shade = tint; }' >sky.vert
    printf '%s\n' '#version 330' 'in vec3 shade;' 'uniform vec3 dusk;' 'out vec3 tint;' 'void main() { tint = shade; }' >sky.frag
    cp sky.frag sea.frag
    ask rename sky.vert 'vec3 ^shade' '"newName":"light"'
    places | holds - sky.frag:2:9 sky.frag:5:22 sky.vert:3:10 sky.vert:4:15
    has all 'left as it is in sea.frag'
    renames sky.frag 'vec3 ^tint' colour sky.frag:4:10 sky.frag:5:15
    refuses_rename sky.vert 'vec3 ^shade' dusk 'linked with this one'
}

test_rename_reaches_every_folder() {
    mkdir -p lib one two/deep/er
    printf '/* \xb0 */ void f() {}\n' >lib/l.glsl
    shader one/a.frag '#include "../lib/l.glsl"' 'void g() { f(); }'
    shader two/deep/er/b.frag '#include "l.glsl"' 'void h() { f(); }'
    printf '%s\n' '#version 450' '#include "l.glsl"' 'void main() { f(); }' >unsaved
    : >session
    send "{\"id\":0,\"method\":\"initialize\",\"params\":{\"workspaceFolders\":[{\"uri\":\"file://$PWD/one\"},{\"uri\":\"file://$PWD/lib\"}]}}"
    send "{\"method\":\"workspace/didChangeWorkspaceFolders\",\"params\":{\"event\":{\"added\":[{\"uri\":\"file://$PWD/two\"}]}}}"
    open one/a.frag
    open one/new.frag unsaved
    send "{\"id\":1,\"method\":\"textDocument/rename\",\"params\":{$(document one/a.frag),\"position\":$(position one/a.frag '{ ^f'),\"newName\":\"e\"}}"
    serve
    places | holds - lib/l.glsl:1:14 one/a.frag:3:12 one/new.frag:3:15 two/deep/er/b.frag:3:12
}

test_rename_reaches_the_users_of_a_prelude() {
    mkdir shaders
    echo 'const float gain = 2.0;' >host.glsl
    printf '%s\n' -include ../host.glsl >shaders/compile_flags.txt
    shader shaders/a.frag 'float a = gain;'
    shader shaders/b.frag 'float b = gain;'
    renames host.glsl '^gain' boost host.glsl:1:13 shaders/a.frag:2:11 shaders/b.frag:2:11
}
