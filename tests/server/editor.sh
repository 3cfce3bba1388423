# shellcheck shell=bash disable=SC2154
# The server in a real Neovim, set up as the manual says.

test_neovim() {
    mkdir -p share/glslcc
    cp -r "$root/clients/neovim" share/glslcc
    grep -o 'mkdir -p [^`]*' "$root/docs/editors.md" | HOME=$PWD sh
    mkdir .git
    printf '%s\n' 'struct Light { vec3 direction; float power; };' 'float shade(Light light) { return light.power * GAIN; }' >light.glsl
    printf '%s\n' '#version 450' '#include "light.glsl"' '#if 0' 'skipped' '#endif' 'layout(location = 0) out float level;' \
        'void main() {' '    Light sun = Light(vec3(0), 1);' '    /* é😀 */ level = shade(snu);' '}' >a.frag
    echo -DGAIN=2.0 >compile_flags.txt
    PATH=$build:$PATH HOME=$PWD timeout 120 "$NVIM" --headless -u .config/nvim/plugin/glslcc.lua -i NONE -l "$root/tests/server/editor.lua"
    has a.frag '/* é😀 */ level = lit(sun);'
    has light.glsl 'float lit(Light light)'
}

test_neovim_knows_suffixes_and_variants() {
    printf '%s\n' '#version 450' '#ifdef NIGHT' '#error night' '#endif' 'void main() {}' | tee sky.frag sky.fs sky.cs >sky.rchit
    echo 'class Program { static void Main() { } }' >Program.cs
    echo 'let main = 0' >Program.fs
    printf '[{"directory":"%s","file":"sky.frag","command":"glslc sky.frag"},
        {"directory":"%s","file":"sky.frag","command":"glslc -DNIGHT sky.frag"}]' "$PWD" "$PWD" >compile_commands.json
    PATH=$build:$PATH HOME=$PWD timeout 120 "$NVIM" --headless -u "$root/clients/neovim/glslcc.lua" -i NONE -l "$root/tests/server/variants.lua"
}

# The editors cannot ask the server before they start it, so each has a list of its own.
test_editors_claim_every_suffix() {
    sed -nE 's/.*(\] = \{|plain_suffixes\[\] = )"([^"]*)".*/\2/p' "$root/clients/server/workspace/names.c" >suffixes
    has suffixes vsh
    for suffix in $(cat suffixes) vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall; do
        grep -qw "$suffix" "$root/clients/neovim/glslcc.lua" || complain "Neovim lacks .$suffix"
        [[ $suffix == [cf]s ]] || has "$root/clients/vscode/package.json.in" "\".$suffix\""
    done
}
