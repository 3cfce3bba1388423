# shellcheck shell=bash
# Files as people really save them give the same module and the same line numbers, or a message that names the cause.

# is_refused TEXT SHADER
is_refused() {
    refuses "$1" glslcc "$2" -o refused.spv
    [ ! -e refused.spv ]
}

mkdir clean
cat >clean/header.glsl <<'EOF'
// A header.
#define SCALE(x) \
    ((x) * 2.5)
/* Two
   lines. */
float scaled(float x) { return SCALE(x) + float(__LINE__) + FAULT_IN_HEADER; }
EOF
cat >clean/main.comp <<'EOF'
#version 450
#include "header.glsl"
#if 0
skipped // text
#endif
layout(binding = 0) buffer Data { float value; };
void main() { value = scaled(value) * float(__LINE__) + FAULT; } // The end.
EOF

# The module, then the file and line of an error in the shader and of one in its header.
describe() {
    (
        cd "$1" &&
            glslcc -DFAULT=0.125 -DFAULT_IN_HEADER=1.0 main.comp -o - | cksum &&
            { glslcc main.comp -o out.spv 2>&1 || true; } | grep -ao '^[a-z.]*:[0-9]*:'
    )
}
expected=$(describe clean)
check "the clean files have their two errors" test "$(tail -n +2 <<<"$expected" | grep -v '^main.comp:2:' | xargs)" = "header.glsl:6: main.comp:7:"

same_when() {
    rm -rf saved && mkdir saved
    for file in main.comp header.glsl; do
        "$@" <"clean/$file" >"saved/$file"
    done
    [ "$(describe saved)" = "$expected" ]
}
with_mark() { printf '\xef\xbb\xbf' && cat; }
without_last_newline() { printf '%s' "$(cat)"; }
with_mark_and_crlf() { sed 's/$/\r/' | with_mark; }
check "a byte-order mark" same_when with_mark
check "CRLF" same_when sed 's/$/\r/'
check "CR" same_when tr '\n' '\r'
check "a byte-order mark and CRLF" same_when with_mark_and_crlf
check "no last newline" same_when without_last_newline
check "UTF-8 in comments" same_when sed 's|// |// café “x” 日本 |; s|Two|Twö|'
check "Latin-1 in comments" same_when env LC_ALL=C sed 's|// |// caf\xe9\xa0|; s|Two|Tw\xf6|'
check "tabs and form feeds" same_when sed 's/ = /\t=\f/'

cp -r clean "dossier é 日本"
check "a path that is not ASCII" glslcc -DFAULT=1.0 -DFAULT_IN_HEADER=1.0 "dossier é 日本/main.comp" -o "dossier é 日本/é.spv"

# A continuation after every character, with each kind of line ending.
printf '#version 450\n#define A 1.5e+1 /* c */\nlayout(binding=0) buffer B{float f;};void main(){f+=A;} // d\n' >whole.comp
continued_everywhere() {
    sed "s/./&\\\\$1/g" whole.comp >split.comp
    cmp <(glslcc whole.comp -o -) <(glslcc split.comp -o -)
}
check "continuations with LF" continued_everywhere '\n'
check "continuations with CRLF" continued_everywhere '\r\n'
printf '#version 450\nvoid ma\\\nin() { \\\n\\\n  wrong; }\n' >lines.comp
check "a continuation still counts as a line" is_refused "lines.comp:5:3: error" lines.comp

survives_preprocessing() {
    printf '\n\n\n\n\n\n\n\n\n\n#define MINUS -\nfloat twice(float x) { return x MINUS-x; }\n' | cat clean/main.comp - >clean/long.comp
    glslcc -E -DFAULT=1.0 -DFAULT_IN_HEADER=1.0 clean/long.comp -o flat.comp
    cmp <(glslcc flat.comp -o -) <(glslcc -DFAULT=1.0 -DFAULT_IN_HEADER=1.0 clean/long.comp -o -)
    glslcc -E -DFAULT=1.0 clean/long.comp -o flat.comp
    is_refused "clean/header.glsl:6:" flat.comp
}
check "preprocessed text gives the same module and the same lines" survives_preprocessing

for encoding in UTF-16 UTF-16LE UTF-16BE; do
    iconv -t $encoding clean/main.comp >wide.comp
    check "$encoding" is_refused "'wide.comp' is saved as UTF-16" wide.comp
done
printf '#version 450\n#include "wide.comp"\n' >includes_wide.comp
check "UTF-16 in an include" is_refused "'wide.comp' is saved as UTF-16" includes_wide.comp

pasted() {
    printf '%b\nvoid main() {}\n' "$2" >pasted.comp
    is_refused "$1" pasted.comp
}
check "curly quotes around a file name" pasted "curly quote" '#version 450\n#include “header.glsl”'
check "a no-break space in code" pasted "no-break space" '#version 450\nint\xc2\xa0x;'
check "a no-break space in #version" pasted "no-break space" '#version\xc2\xa0450'
check "a no-break space in #extension" pasted "no-break space" '#version 450\n#extension all :\xc2\xa0warn'
check "a no-break space in #define" pasted "no-break space" '#version 450\n#define\xc2\xa0A 1'
check "a no-break space in #if" pasted "no-break space" '#version 450\n#if\xc2\xa01\n#endif'
check "a no-break space before a directive's name" pasted "no-break space" '#version 450\n#\xc2\xa0define A'
check "a typographic minus" pasted "typographic minus" '#version 450\nint x = \xe2\x88\x921;'
check "a letter that is not ASCII" pasted "only ASCII" '#version 450\nint café;'
check "a NUL byte" pasted "control character 0x00" '#version 450\nint \0 x;'

: >empty.comp
mkdir folder.comp
printf '#version 450\n#include "folder.comp"\n' >includes_folder.comp
check "an empty file" is_refused "the shader is empty" empty.comp
check "a directory" is_refused "directory" folder.comp
check "an include that cannot be read" is_refused "directory" includes_folder.comp

nothing_raw() {
    printf '#version 450\n#error \033[2J \xc2\x9b\nvoid main() { wrong; } // \033]0;title\007 \x9b2J\n' >$'esc\033.comp'
    is_refused "wrong" $'esc\033.comp'
    [ "$(LC_ALL=C grep -ca $'[\033\007\x9b]' err)" = 0 ]
}
check "control characters never reach the terminal" nothing_raw
