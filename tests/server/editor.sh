# shellcheck shell=bash disable=SC2154
# The server in a real Neovim, set up as the manual says.

test_neovim() {
    example lua "$root/docs/editors.md" >init.lua
    mkdir .git
    printf '%s\n' 'struct Light { vec3 direction; float power; };' 'float shade(Light light) { return light.power * GAIN; }' >light.glsl
    printf '%s\n' '#version 450' '#include "light.glsl"' '#if 0' 'skipped' '#endif' 'layout(location = 0) out float level;' \
        'void main() {' '    Light sun = Light(vec3(0), 1);' '    /* é😀 */ level = shade(snu);' '}' >a.frag
    echo -DGAIN=2.0 >compile_flags.txt
    PATH=$build:$PATH HOME=$PWD timeout 120 "$NVIM" --headless -u init.lua -i NONE -l "$root/tests/server/editor.lua"
    has a.frag '/* é😀 */ level = lit(sun);'
    has light.glsl 'float lit(Light light)'
}
