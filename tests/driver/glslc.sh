# shellcheck shell=bash disable=SC2154
# glslc's dialect.

test_glslc_default_outputs() {
    shader sub/x.frag
    shader y.glsl '#pragma shader_stage(vertex)'
    silently glslc sub/x.frag
    silently glslc -c sub/x.frag y.glsl
    silently glslc -S sub/x.frag
    cmp a.spv x.frag.spv
    spirv-val y.spv
    has x.frag.spvasm 'OpEntryPoint Fragment'
}

test_glslc_stage_flag_beats_pragma_beats_suffix() {
    shader x.frag '#pragma shader_stage(compute)'
    assembly glslc x.frag -o -
    has out 'OpEntryPoint GLCompute'
    assembly glslc -fshader-stage=vertex x.frag -o -
    has out 'OpEntryPoint Vertex'
}

test_glslc_stage_flag_applies_to_later_inputs() {
    shader a.frag
    shader b.glsl
    shader c.frag.glsl
    glslc -S a.frag -fshader-stage=vert b.glsl
    has a.frag.spvasm Fragment
    has b.spvasm Vertex
    refuses "cannot tell the shader's stage" glslc c.frag.glsl
    refuses "invalid stage 'pixel'" glslc -fshader-stage=pixel b.glsl
}

test_glslc_standard_input() {
    shader x.vert
    glslc x.vert
    glslc -fshader-stage=vert -x glsl -fentry-point=main - -o - <x.vert | cmp - a.spv
    shader bad.vert 'int x = y;'
    refuses '<stdin>:2:9: error: ' glslc -fshader-stage=vert - <bad.vert
}

test_glslc_environments_choose_spirv_versions() {
    shader x.vert
    for pair in vulkan:0 vulkan1.0:0 vulkan1.1:3 vulkan1.2:5 vulkan1.3:6 vulkan1.4:6 opengl:0 opengl4.5:0; do
        glslc "--target-env=${pair%:*}" x.vert
        [ "$(od -An -tx4 -j4 -N4 a.spv)" = " 00010${pair#*:}00" ]
    done
    assembly glslc --target-spv=spv1.4 --target-env=vulkan1.1 --validate x.vert -o -
    has out 'Version: 1.4'
    refuses "invalid value 'vulkan2.0'" glslc --target-env=vulkan2.0 x.vert
    refuses "invalid value 'spv1.7'" glslc --target-spv=spv1.7 x.vert
}

test_glslc_forced_version() {
    echo 'void main() {}' >x.vert
    assembly glslc -std=310es x.vert -o -
    has out 'OpSource ESSL 310'
    assembly glslc -std=430core x.vert -o -
    has out 'OpSource GLSL 430'
    refuses "invalid value '455'" glslc -std=455 x.vert
}

test_glslc_macros() {
    shader x.vert '[EMPTY] VALUE TWICE(3) GONE'
    exits 0 glslc -E -DEMPTY -DVALUE=1 -D VALUE=a=b '-DTWICE(x)=x x' -DGONE=1 -UGONE x.vert
    tr -d ' ' <out | has - '[]a=b33GONE'
    refuses 'not the name of a macro' glslc -D1x x.vert
    refuses 'single line' glslc $'-DX=1\n#define Y' x.vert
}

test_glslc_warnings() {
    shader x.vert '#extension GL_XYZ_unknown : enable'
    exits 0 glslc x.vert
    has err 'warning: '
    silently glslc -w x.vert
    refuses 'error: ' glslc -Werror x.vert
}

test_glslc_optimizing_drops_names_and_bindings() {
    shader x.frag 'layout(binding = 3) uniform sampler2D unused;'
    for level in -O -Os; do
        assembly glslc $level x.frag -o -
        lacks out OpName
        lacks out 'Binding 3'
    done
    assembly glslc -O -fpreserve-bindings x.frag -o -
    has out 'Binding 3'
    for keeps in -fkeep-names -g -O0; do
        assembly glslc -O $keeps x.frag -o -
        has out OpName
    done
}

test_glslc_keeps_variables_in_memory() {
    printf '#version 450\nvoid main() { float local = 1.0; gl_Position = vec4(local); }\n' >x.vert
    assembly glslc -O -fkeep-names x.vert -o -
    lacks out '%local = OpVariable'
    assembly glslc -O -fkeep-names -fno-promote-variables x.vert -o -
    has out '%local = OpVariable'
}

test_glslc_binding_bases() {
    shader x.frag 'layout(binding = 1) uniform sampler s;' 'layout(binding = 2) uniform texture2D t;' \
        'layout(binding = 3, r32f) uniform image2D i;' 'layout(binding = 4) uniform U { int a; } u;' \
        'buffer B { int b; } b;'
    assembly glslc -fauto-bind-uniforms -fsampler-binding-base 10 -ftexture-binding-base frag 20 \
        -fimage-binding-base vert 30 -fubo-binding-base 40 -fssbo-binding-base 50 x.frag -o -
    grep -o '%. Binding.*' out | sort >bindings
    holds bindings '%b Binding 50' '%i Binding 3' '%s Binding 11' '%t Binding 22' '%u Binding 44'
    refuses "invalid value '-1'" glslc -fubo-binding-base -1 x.frag
}

test_glslc_automatic_locations() {
    shader x.frag 'in vec4 colour;'
    refuses location glslc x.frag
    assembly glslc -fauto-map-locations x.frag -o -
    has out '%colour Location 0'
}

test_glslc_code_options_reach_the_compiler() {
    printf '#version 450\nlayout(location = 0) in vec4 v;\nvoid main() { gl_Position = max(v, 0.5); }\n' >x.vert
    assembly glslc x.vert -o -
    lacks out OpFNegate
    lacks out NMax
    assembly glslc -finvert-y -fnan-clamp x.vert -o -
    has out OpFNegate
    has out NMax
}

test_hlsl_offsets_in_both_dialects() {
    shader x.frag 'layout(binding = 0) uniform U {' 'float a; vec3 b; float c; vec2 d; vec2 e; float f; vec4 g;' \
        'float h; dvec2 i; float j; vec2 k[2]; };'
    assembly glslc -fhlsl-offsets --validate x.frag -o -
    sed -n 's/.* Offset //p' out | holds - 0 4 16 20 32 40 48 64 80 96 112
    glslang -V --hlsl-offsets x.frag -o - | cmp - module
}

test_combined_samplers_in_both_dialects() {
    shader x.frag 'layout(binding = 0) uniform texture2D t[2];' 'layout(binding = 1) uniform sampler s[2];' \
        'layout(location = 0) out vec4 color;' \
        'vec4 look(sampler with, texture2D at) { return texture(sampler2D(at, with), gl_FragCoord.xy); }' \
        'float shade() { return texture(sampler2DShadow(t[0], s[0]), gl_FragCoord.xyz); }' \
        'void paint() { color = look(s[1], t[1]) * shade(); }'
    sed -i 's/^void main.*/void main() { paint(); }/' x.frag
    assembly glslc -fauto-combined-image-sampler --validate x.frag -o -
    grep -o 'OpTypeSampler\|OpSampledImage\|OpImageSample[A-Za-z]*\|Binding .*' out | sort |
        holds - 'Binding 0' OpImageSampleDrefImplicitLod OpImageSampleImplicitLod
    glslang -V --auto-sampled-textures x.frag -o - | cmp - module
}

test_glslc_limits() {
    shader x.vert 'layout(constant_id = 0) const int n = gl_MaxDrawBuffers * 100 + gl_MaxComputeWorkGroupSize.z;'
    assembly glslc x.vert -o -
    has out '%int 864'
    assembly glslc '-flimit=MaxDrawBuffers 1 MaxDrawBuffers 2 MaxComputeWorkGroupSizeZ 3' x.vert -o -
    has out '%int 203'
    glslc --show-limits | sed 's/^MaxDrawBuffers 8$/MaxDrawBuffers 5/' >limits
    assembly glslc -flimit-file limits x.vert -o -
    has out '%int 564'
    refuses "unknown limit 'MaxPonies'" glslc '-flimit=MaxPonies 1' x.vert
    refuses 'needs a value' glslc -flimit=MaxDrawBuffers x.vert
}

test_glslc_text_formats() {
    shader x.vert
    glslc x.vert
    od -An -v -tx4 -w16 a.spv | sed 's/ /,0x/g; s/^,//; $!s/$/,/' >expected
    glslc -mfmt=num x.vert -o - | diff - expected
    glslc -mfmt=c x.vert -o - | diff - <(sed '1s/^/{/; $s/$/}/' expected)
    glslc -mfmt=bin x.vert -o - | cmp - a.spv
    refuses "'-mfmt'" glslc -mfmt=c -S x.vert
}

test_glslc_assembles() {
    shader x.vert
    glslc -S x.vert -o x.spvasm
    silently glslc -c --validate x.spvasm
    spirv-dis x.spv | has - 'OpEntryPoint Vertex'
    glslc -mfmt=c x.spvasm -o - | has - '{0x07230203,0x00010000,'
    echo OpNonsense >bad.spvasm
    refuses OpNonsense glslc bad.spvasm
    refuses 'use spirv-link' glslc x.spvasm x.vert
}

test_glslc_names_what_it_refuses() {
    shader x.vert
    shader y.vert
    refuses "unknown option '--frobnicate'" glslc --frobnicate x.vert
    refuses "did you mean '--target-env='" glslc --target-evn=vulkan1.1 x.vert
    refuses "'-o' needs a value" glslc x.vert -o
    refuses HLSL glslc -x hlsl x.vert
    refuses HLSL glslc x.hlsl
    refuses HLSL glslc -fhlsl-iomap x.vert
    refuses 'no input files' glslc
    
    refuses 'need -M or -MD' glslc -MF x.d x.vert
    [ ! -e a.spv ]
}

test_glslc_entry_point_stays_main() {
    shader x.vert
    exits 0 glslc -fentry-point=other -S -o - x.vert
    has out '"main"'
    [ ! -s err ]
}

test_glslc_response_files() {
    posix_only
    shader 'a b.vert' 'const int x = ONE + TWO;'
    printf '%s\n' '"a b.vert" -DONE=1' '@inner' >outer
    printf '%s\n' "'-DTWO=1 + 1' -o c\\ d.spv" >inner
    silently glslc @outer
    spirv-val 'c d.spv'
    echo @loop >loop
    refuses 'name itself' glslc @loop
    refuses "cannot read 'none'" glslc @none
}

test_glslc_help_is_covered_by_the_manuals() {
    glslcc --help | grep '^  -' | cut -c1-32 | grep -oE -- '(^| )-[-a-zA-Z0-9]+[=, ]' | tr -d '=, ' >flags
    has flags -fshader-stage
    sed 's/\\-/-/g' "$build/glslcc.1.in" >manual
    while read -r flag; do
        has manual "$flag"
    done <flags
}

test_glslc_lists_extensions_that_it_accepts() {
    exits 0 glslcc --list-extensions
    has out GL_KHR_shader_subgroup_basic
    shader x.comp "$(sed 's/.*/#extension & : disable/' out)"
    exits 0 glslcc x.comp
    grep -o 'not supported: .*' err >unsupported
    holds unsupported 'not supported: GL_'{ARB_bindless_texture,ARB_compatibility,ARB_shader_subroutine,EXT_gpu_shader4} \
        'not supported: GL_EXT_'{shader_framebuffer_fetch,shader_framebuffer_fetch_non_coherent,texture_norm16}
}

test_debug_information_in_both_dialects() {
    printf '#version 450\nvoid main() { float local = 1.0; gl_Position = vec4(local); } // kept\n' >x.vert
    for compiler in glslc 'glslang -V'; do
        # shellcheck disable=SC2086
        assembly $compiler -g --validate x.vert -o -
        has out '// kept'
        has out OpLine
        lacks out NonSemantic
        # shellcheck disable=SC2086
        assembly $compiler -gVS --validate x.vert -o -
        has out NonSemantic.Shader.DebugInfo.100
        has out '%local = OpVariable'
    done
}

test_glslc_settings_files_as_people_save_them() {
    shader x.comp 'layout(local_size_x = WIDTH) in;'
    printf '\357\273\277-DWIDTH=8\r\nx.comp' >flags
    printf '\357\273\277MaxComputeWorkGroupSizeX 4\r\n' >limits
    silently glslc @flags
    refuses local_size_x glslc -flimit-file limits @flags
    printf -- '-DWIDTH=8 x.comp' | iconv -t UTF-16 >flags
    refuses 'save it as UTF-8' glslc @flags
}

test_glslc_debug_information_records_the_target_and_options() {
    shader x.comp
    for flag in -g -gVS; do
        assembly glslc $flag --target-env=vulkan1.2 -DA=1 -fentry-point=main x.comp -o -
        has out 'target-env vulkan1.2'
        has out 'target-env spirv1.5'
    done
}

# No validator knows this mode, so the words are read as they are.
test_execution_mode_of_the_future() {
    shader x.comp '#extension GL_EXT_spirv_intrinsics : require' 'spirv_execution_mode(60000, 7, 65536);'
    glslcc x.comp
    od -An -v -tu4 a.spv | tr -s ' \n' ' ' >words
    has words ' 60000 7 65536 '
}

test_glslc_dumps_each_step() {
    printf '#version 450\nvoid main() { int a[2]; a[0] = gl_VertexIndex; a[1] = 1; gl_PointSize = a[0] + a[1]; }\n' >x.vert
    exits 0 glslc -O -fdump-ir -fverify-ir x.vert -o dumped.spv
    sed -n '/== After lower_program/,/== After promote_variables/p' err >before
    sed -n '/== After sweep_module/,$p' err >after
    has before 'OpVariable int[2]*'
    lacks after OpVariable
    has after '(int 1)'
    silently glslc -O x.vert -o plain.spv
    cmp dumped.spv plain.spv
}
