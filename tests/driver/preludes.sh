# shellcheck shell=bash
# -include FILE.

test_prelude_is_read_after_the_macros() {
    mkdir -p sub lib
    echo 'const float gain = GAIN;' >host.glsl
    echo '#error the current folder comes first' >sub/host.glsl
    echo 'float twice() { return 2 * gain; }' >lib/more.glsl
    shader sub/x.vert 'float level = twice();'
    silently glslcc -include host.glsl -include more.glsl -Ilib -DGAIN=1.5 sub/x.vert
    silently glslang --quiet -V -include host.glsl -include lib/more.glsl -DGAIN=1.5 sub/x.vert
    exits 0 glslcc -M -include host.glsl sub/x.vert
    has out 'sub/x.vert host.glsl'
    refuses "host.glsl:1:20: error: undeclared variable 'GAIN'" glslcc -include host.glsl sub/x.vert
    refuses "cannot find the included file 'none.glsl'" glslcc -include none.glsl sub/x.vert
    refuses 'needs the name of a file' glslcc -include 'a"b' sub/x.vert
}

test_prelude_may_state_the_version() {
    printf '%s\n' '#version 310 es' 'uniform U { float gain; };' >host.glsl
    printf '%s\n' '#if __VERSION__ != 310 || defined GL_core_profile' '#error not its version' '#endif' \
        '#extension GL_EXT_shader_io_blocks : enable' 'void main() { gl_PointSize = gain; }' >x.vert
    silently glslcc -fauto-bind-uniforms -include host.glsl x.vert
    silently glslcc --no-spirv -include host.glsl x.vert
    shader own.vert
    refuses "'#version' must come once" glslcc -include host.glsl own.vert
    : >host.glsl
    refuses "x.vert:1:1: error: the shader must begin with '#version'" glslcc -include host.glsl x.vert
}
