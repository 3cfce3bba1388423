# shellcheck shell=bash
# What the build scripts of well-known projects test for.

test_probe_ggml_unknown_extension() {
    shader x.comp '#extension GL_XYZ_unknown : require'
    refuses 'extension not supported: GL_XYZ_unknown' glslc -o - -fshader-stage=compute --target-env=vulkan1.3 x.comp
    lacks err ';'
}

test_probe_ggml_and_executorch_need_silence() {
    shader x.comp '#extension GL_KHR_shader_subgroup_basic : require' 'int unused;'
    silently glslc -fshader-stage=compute --target-env=vulkan1.2 -O -Werror -MD -MF x.d x.comp -o x.spv
}

test_probe_ffmpeg_tells_the_dialects_apart() {
    exits 1 glslc -v
    exits 0 glslang -v
}

test_probe_ffmpeg_shader_without_version() {
    printf '#pragma shader_stage(compute)\nvoid main() {}\n' >x.comp.glsl
    silently glslc --target-env=vulkan1.4 --target-spv=spv1.6 -std=460 x.comp.glsl -o a.spv
    silently glslang -V --target-env spirv1.6 --glsl-version 460 --quiet x.comp.glsl -o b.spv
    cmp a.spv b.spv
}

test_probe_mesa_and_wlroots_version() {
    exits 0 glslangValidator --version
    head -1 out | grep -qxE 'Glslang Version: 11:[0-9]+\.[0-9]+\.[0-9]+'
    sed -n 2p out | has - glslcc
}

test_probe_gamescope_depfile() {
    exits 0 glslang --version --depfile x
    [ ! -e x ]
}

test_probe_yuzu_quiet() {
    exits 1 glslangValidator --quiet
    [ ! -s err ]
}

test_probe_vkquake_runs_spirv_opt() {
    printf '#version 450\nlayout(location = 0) in vec4 v;\nvoid main() { for (int i = 0; i < v.w; i++) gl_Position += v; }\n' >x.vert
    glslang -V --quiet x.vert
    silently spirv-opt -Os --strip-debug vert.spv -o small.spv
}
