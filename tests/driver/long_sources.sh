# shellcheck shell=bash disable=SC1003
# The scanner reads a source 4 KB at a time. Nothing may depend on where those pieces end.

# Everything that spans lines, and a group to skip.
awkward_lines() {
    printf '%s\n' 'const int fir\' 'st = 1; /* a comment' '#error in a comment **' '*/ // and \' '#error in another' \
        '#define SECOND \' '\' '2' '#if VALUE == 1' 'const int third = 30;' '#else' '/*' '#endif' '*/ const int th\' 'ird = 40;' '#endif' \
        'layout(constant_id = 0) const int sum = first + SECOND + third + __LINE__ * 100;'
}

test_long_source_is_cut_anywhere() {
    for padding in $(seq 3840 4085); do
        { printf '#version 450\n//%*s\n' "$padding" '' && awkward_lines && echo 'void main() {}'; } >"lf$padding.comp"
        sed 's/$/\r/' "lf$padding.comp" >"crlf$padding.comp"
        # The second line for a file skips its groups by what the first has learnt.
        for value in 1 1 2 2; do
            printf '%s -DVALUE=%s -o -\n' "lf$padding.comp" $value "crlf$padding.comp" $value
        done
    done >list
    glslcc --batch list -j1 -E | tr -d ' ' | grep -a 'const' | sort | uniq -c | sed 's/^ *//' >counted
    holds counted '1968 constintfirst' '984 constintthird' '984 constintthird=30;' \
        '1968 layout(constant_id=0)constintsum=first+2+third+19*100;'
}

test_long_comments_and_lines() {
    shader x.comp "/* $(seq 5000) */" "const int a = 0 $(printf ' + 1%.0s' $(seq 3000));" "/* $(seq 5000)"
    exits 1 glslcc x.comp
    has err "x.comp:5003:1: error: this comment has no closing '*/'"
    sed -i '$s|^|*/ layout(local_size_x = a / 100) in; |' x.comp
    glslcc x.comp -S -o x.spvasm
    has x.spvasm 'LocalSize 30 1 1'
}

test_long_jump_before_the_first_token() {
    printf '%s\n' '#line 2000000000' 'void main() {}' >x.vert
    glslcc -E -std=450 x.vert >text
    holds text '#line 2000000000' 'void main() {}'
}
