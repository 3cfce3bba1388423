# shellcheck shell=bash disable=SC2154

test_silencing_a_warning() {
    printf '%s\r\n' '#version 450' 'layout(location = 0) out float o;' 'void main() {' '    o = 1 / 3; /* why */' '}' >x.frag
    ask codeAction x.frag '^1 / 3'
    has out '"title":"Silence -Winteger-division on this line"'
    has out '"range":{"start":{"line":3,"character":0},"end":{"line":3,"character":24}}'
    has out '"#pragma glslcc ignore(integer-division)\r\n    o = 1 / 3; /* why */\r\n#pragma glslcc restore(integer-division)"'
    sed -i '4s/.*/#pragma glslcc ignore(integer-division)\r\n&\n#pragma glslcc restore(integer-division)\r/' x.frag
    diagnose x.frag
    has out '"diagnostics":[]'
}

test_silencing_keeps_out_of_comments_and_continuations() {
    # shellcheck disable=SC1003
    printf '%s\n' '#version 450' 'layout(location = 0) out float o;' 'void main() {' 'o = 1 / 3; /* a long' 'comment */' \
        'o += \' '1 / 4;' '}' >x.frag
    ask codeAction x.frag '^1 / 3'
    lacks out Silence
    ask codeAction x.frag '^1 / 4'
    has out '"range":{"start":{"line":5,"character":0},"end":{"line":6,"character":6}}'
}
