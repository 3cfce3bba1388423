# shellcheck shell=bash
# Several sources in a stage, and the stages of a pipeline.

# part FILE LINE...: a source without main.
part() {
    printf '%s\n' '#version 450' "${@:2}" >"$1"
}

# clash TEXT FIRST SECOND: two sources of one stage do not link, and the message shows both.
clash() {
    shader a.frag "$2"
    part b.frag "$3"
    exits 3 glslang -V a.frag b.frag
    has err "$1"
    has err a.frag:2
    has err b.frag:2
    [ ! -e frag.spv ]
}

# meet STATUS VERTEX FRAGMENT [FLAG...]
meet() {
    rm -f ./*.spv
    part a.vert "$2"
    part a.frag "$3"
    grep -q main a.vert || echo 'void main() {}' >>a.vert
    grep -q main a.frag || echo 'void main() {}' >>a.frag
    exits "$1" glslang -V --quiet --spirv-val "${@:4}" a.vert a.frag
    [ "$1" -ne 0 ] || { spirv-dis vert.spv -o vert && spirv-dis frag.spv -o frag; }
}

test_link_gives_each_source_its_own_macros_version_and_extensions() {
    printf '%s\n' '#version 330' '#define N 1' 'float f();' 'void main() { gl_Position = vec4(f() + N); }' >a.vert
    part lib.glsl '#extension GL_EXT_shader_explicit_arithmetic_types : require' '#ifdef N' '#error leaked' '#endif' \
        'float f() { gl_CullDistance[1] = 1; return float(int8_t(gl_VertexIndex) * int8_t(3)); }'
    assembly glslcc --validate a.vert lib.glsl -o -
    has out 'OpSource GLSL 450'
    has out CullDistance
    glslcc --validate lib.glsl a.vert
    part c.vert 'int8_t leaked;'
    refuses c.vert:2 glslcc a.vert lib.glsl c.vert
    part c.vert 'float g() { return f(); }'
    refuses "undeclared function 'f'" glslcc a.vert lib.glsl c.vert
}

test_link_shares_what_a_header_declares() {
    needs_current_tools
    printf '%s\n' '#extension GL_EXT_buffer_reference : require' 'layout(constant_id = 1) const int n = 2;' \
        'const int twice = n * 2;' 'const vec2 v[2] = vec2[](vec2(1), vec2(2));' 'struct S { float a[twice]; };' \
        'layout(buffer_reference) buffer Node;' 'layout(buffer_reference) buffer Node { Node next; int value; };' \
        'layout(push_constant) uniform P { Node head; };' 'out gl_PerVertex { vec4 gl_Position; };' 'invariant gl_Position;' \
        'layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out vec4 captured;' 'float f(S s, Node node);' >common.glsl
    part a.vert '#include "common.glsl"' 'void main() { S s; s.a[0] = v[0].x; gl_Position = vec4(f(s, head)); }'
    part b.vert '#include "common.glsl"' 'float f(S s, Node node) { captured = gl_Position; return s.a[0] + node.next.value; }'
    for flags in -O -g -gVS -O0; do
        assembly glslcc --validate --target-env=vulkan1.2 $flags a.vert b.vert -o -
    done
    [ "$(grep -c 'SpecId 1' out)" = 1 ]
    glslcc -MD --target-env=vulkan1.2 a.vert b.vert
    holds a.spv.d 'a.spv: a.vert b.vert common.glsl'
}

test_link_survives_a_faulty_built_in_block() {
    part a.geom 'in gl_PerVertex { vec4 gl_Position; } gl_in[float];'
    exits 1 glslcc a.geom a.geom
    has err 'expected a value'
}

test_link_gathers_layouts_and_sizes() {
    part a.geom 'layout(triangles) in;' 'layout(binding = 0) buffer B { float m[]; };' 'float a[];' 'void f();' \
        'void main() { a[4] = m.length(); f(); }'
    part b.geom 'layout(points, max_vertices = 2) out;' 'layout(binding = 0) buffer B { float m[7]; };' 'float a[];' \
        'layout(location = 0) in float v[];' 'void f() { m[0] = a[8] + v[2]; }'
    assembly glslcc --validate a.geom b.geom -o -
    has out OutputVertices\ 2
    has out Triangles
    has out '%a = OpVariable %_ptr_Private__arr_float_uint_9'
    has out '%v = OpVariable %_ptr_Input__arr_float_uint_3'
    lacks out OpArrayLength
}

test_link_shows_both_declarations() {
    clash "'g' is 'int' here, but 'float' in 'a.frag'" 'float g;' 'int g;'
    clash "'g' has one value here, but another" 'const int g = 1;' 'const int g = 2;'
    clash 'not both constant' 'float g = gl_FragCoord.x;' 'float g = 1.0;'
    clash "is a plain global here, but 'in'" 'layout(location = 0) in float g;' 'float g;'
    clash "is 'flat' here" 'layout(location = 0) in float g;' 'layout(location = 0) flat in float g;'
    clash "has 'binding = 1' here, but 'binding = 0'" 'layout(binding = 0) uniform sampler2D s;' 'layout(binding = 1) uniform sampler2D s;'
    clash "has the member 'y'" 'layout(binding = 0) uniform B { int x; };' 'layout(binding = 0) uniform B { int y; };'
    clash "is 'std140' here" 'layout(binding = 0) buffer B { int x; };' 'layout(binding = 0, std140) buffer B { int x; };'
    clash "is 'row_major' here" 'layout(binding = 0) buffer B { mat2 m; };' 'layout(binding = 0, row_major) buffer B { mat2 m; };'
    clash "'x' is 'int' here" 'struct S { float x; } s;' 'struct S { int x; } s;'
    clash 'is indexed with 5' 'float a[]; void f() { a[5] = 0; }' 'float a[2];'
    clash "already has a global 'x'" 'float x;' 'layout(binding = 0) uniform B { int x; };'
    clash 'already defined' 'void f() {}' 'void f() {}'
    clash 'declared to return' 'int f();' 'float f() { return 1; }'
    clash 'same layout qualifiers' 'layout(depth_less) out float gl_FragDepth;' 'layout(depth_greater) out float gl_FragDepth;'
    clash 'only one' 'layout(push_constant) uniform A { int a; };' 'layout(push_constant) uniform B { int b; };'
}

test_link_follows_calls_across_sources() {
    part a.comp 'void f(); void g() { f(); }' 'void main() { f(); }'
    exits 3 glslang -V a.comp
    has err 'never defined'
    part b.comp 'void g(); void f() { g(); }'
    exits 3 glslang -V a.comp b.comp
    has err recursive
    part b.comp 'void f() { missing; }'
    exits 2 glslang -V a.comp b.comp
    printf '#version 310 es\nvoid f() {}\n' >b.comp
    exits 3 glslang -V a.comp b.comp
    has err 'GLSL ES and desktop GLSL'
}

test_link_matches_outputs_and_inputs_by_location() {
    meet 3 'layout(location = 0) out vec2 a;' 'layout(location = 0) flat in ivec3 b;'
    holds err "ERROR: a.frag:2: at location 0 the input 'b' is 'ivec3', but the vertex shader's output is 'vec2'" \
        "NOTE: a.vert:2: the output 'a' is here" 'ERROR: 1 compilation errors.  No code generated.'
    meet 3 'layout(location = 0) out vec2 a;' 'layout(location = 0) in vec3 b;'
    meet 3 'layout(location = 0) out vec2 a;' 'layout(location = 0, component = 1) in vec2 b;'
    meet 3 'layout(location = 0) out vec2 a;' 'layout(location = 1) in vec2 a;'
    meet 3 'layout(location = 0) out B { vec2 a; };' 'layout(location = 0) in B { vec2 b; };'
    meet 0 'layout(location = 0) out vec4 a;' 'layout(location = 0) in vec2 b; layout(location = 0, component = 3) in float c;'
    meet 0 'layout(location = 0) out B { vec2 a; mat2 m; };' 'layout(location = 2) in vec2 column;'
    [ ! -s err ]
}

test_link_tells_of_an_input_that_nothing_supplies() {
    reader='layout(location = 3) in float a; void main() { gl_FragDepth = a; }'
    meet 0 '' "$reader"
    has err "WARNING: a.frag:2: 'a' is read, but the vertex shader has no output"
    meet 3 '' "$reader" --validate-io
    meet 0 '' 'layout(location = 3) in float a; float uncalled() { return a; }' --validate-io
}

test_link_matches_qualifiers_and_built_ins() {
    meet 0 'layout(location = 0) out float a;' 'layout(location = 0) flat in float a;' --glsl-version 420
    meet 3 'layout(location = 0) out float a;' 'layout(location = 0) flat in float a;' --glsl-version 420 -pedantic
    meet 0 'layout(location = 0) out float a;' 'layout(location = 0) flat in float a;' -pedantic
    meet 3 'out gl_PerVertex { vec4 gl_Position; };' 'void main() { gl_FragDepth = gl_ClipDistance[0]; }'
    has err "is left out of 'gl_PerVertex'"
    meet 0 'void main() { gl_ClipDistance[3] = 1; }' 'void main() { gl_FragDepth = gl_ClipDistance[0]; }'
    has frag '%gl_ClipDistance = OpVariable %_ptr_Input__arr_float_uint_4'
    shader a.tesc 'layout(vertices = 3) out;' 'layout(location = 0) patch out float p;'
    shader a.tese 'layout(triangles) in;' 'layout(location = 0) in float q[];'
    exits 3 glslang -V a.tese a.tesc
    has err "is not 'patch'"
}

test_link_matches_resources() {
    meet 3 'layout(binding = 0) uniform sampler2D s;' 'layout(binding = 0) uniform sampler3D s;'
    meet 3 'layout(binding = 0) uniform sampler2D s;' 'layout(binding = 1) uniform sampler2D s;'
    meet 0 'layout(binding = 0) uniform sampler2D s;' 'layout(set = 1, binding = 1) uniform sampler3D s;'
    meet 3 'layout(binding = 0) uniform A { int x; };' 'layout(binding = 1) uniform B { int x; };'
    meet 3 'layout(binding = 0) uniform A { vec4 x; }; void main() { gl_Position = x; }' \
        'layout(binding = 0) buffer B { float y; }; void main() { y = 1; }'
    has err 'another kind of resource'
    meet 0 'layout(binding = 0) uniform A { vec4 x[]; }; void main() { gl_Position = x[1]; }' \
        'layout(binding = 0) uniform A { vec4 x[]; }; void main() { gl_FragDepth = x[5].x; }'
    has vert _arr_v4float_uint_6
}

test_link_makes_automatic_numbers_agree() {
    meet 0 'out vec4 a, b; layout(location = 0) out vec4 c; out vec4 d; uniform sampler2D s, t;' \
        'layout(location = 1) in vec4 d; in vec4 c, b, a; uniform sampler2D t, own; layout(binding = 0) uniform sampler2D s;' --aml --amb
    for stage in vert frag; do
        for fact in 'c Location 0' 'd Location 1' 'a Location 2' 'b Location 3' 's Binding 0' 't Binding 1'; do
            has $stage "%$fact"
        done
    done
    has frag '%own Binding 2'
    meet 0 'uniform float a, b, c[2];' 'uniform float z, c[2], a;' -G --aml --uniform-base 10 -ub:3
    has vert '%b Location 3'
    has frag '%a Location 10'
    has frag '%c Location 11'
    has frag '%z Location 13'
}

test_link_removes_unread_outputs() {
    meet 0 'out float a, b; out K { flat int c; }; layout(xfb_offset = 0) out float d; void main() { a = b = c = 1; d = 2; }' \
        'in float a, b; float uncalled() { return b; } void main() { gl_FragDepth = a; }' --aml --lto
    has vert '%a = OpVariable %_ptr_Output'
    has vert '%d = OpVariable %_ptr_Output'
    has vert '%b = OpVariable %_ptr_Private'
    has vert '%_ptr_Private_K'
    lacks frag '%b = OpVariable %_ptr_Input'
}

test_link_in_glslc_names_each_module_after_its_first_source() {
    shader a.vert 'out vec2 uv;' '// vertex text'
    shader b.frag 'in vec2 uv;'
    part c.frag 'void f() {}'
    refuses "compile with '-c --link'" glslc -fauto-map-locations a.vert b.frag
    silently glslc -fauto-map-locations -g -MD -c --link b.frag a.vert c.frag
    [ "$(echo ./*.spv)" = './a.vert.spv ./b.frag.spv' ]
    has a.vert.spv 'vertex text'
    lacks b.frag.spv 'vertex text'
    holds b.frag.spv.d 'b.frag.spv: b.frag a.vert c.frag'
    refuses 'also an input' glslc b.frag c.frag -fauto-map-locations -o c.frag
}

test_link_exports_and_imports_functions() {
    part a.comp 'float scale(float x, const float by);' 'float twice(float x) { x = scale(x, 2); return x; }' \
        'int none();' 'int one() { return none() + 1; }'
    part b.comp 'float scale(float x, const float by) { return x * by; }' 'int none() { return 0; }'
    for flags in -Od -O -g -gVS; do
        glslang -V --no-link --spirv-val $flags a.comp -o a.spv
    done
    assembly glslang -V --no-link a.comp -o -
    has out '"twice" Export'
    has out '"scale" Import'
    has out 'OpTypeFunction %float %_ptr_Function_float %float'
    lacks out OpEntryPoint
    glslc --no-link b.comp -o b.spv
    spirv-link --create-library module b.spv -o both.spv
    spirv-dis both.spv | lacks - '" Import'
    shader c.comp
    exits 2 glslang -V --no-link c.comp
}

test_relaxed_rules_share_one_default_block() {
    meet 0 'uniform float a; void main() { gl_Position = vec4(a, gl_VertexID, gl_VertexIndex, gl_InstanceID); }' \
        'uniform vec2 b; uniform float a; layout(packed, binding = 0) uniform P { int p; };' -R --sdub Loose 2 3
    for stage in vert frag; do
        has $stage '%Loose 0 "a"'
        has $stage '%Loose 1 Offset 8'
        has $stage 'Binding 3'
    done
    [ "$(grep -c 'BuiltIn VertexIndex' vert)" = 1 ]
    meet 3 'uniform float a;' 'uniform vec2 a;' -R
    meet 0 'layout(location = 1) uniform float a = 1.0;' '' -R
    has err "its 'location' is ignored"
    has err 'the application must write it'
    meet 2 'uniform float a;' ''
    has err 'compile with -R'
}

test_relaxed_rules_put_counters_in_buffers() {
    shader a.frag 'layout(binding = 4, offset = 8) uniform atomic_uint c[2];' 'layout(binding = 4) uniform atomic_uint d;' \
        'float g = atomicCounterAdd(c[int(gl_FragCoord.x)], 2) + atomicCounter(d);'
    assembly glslc -std=460 -R --sacb Counters 1 --validate a.frag -o -
    has out '%Counters_4 1 Offset 16'
    has out 'Binding 4'
    has out 'DescriptorSet 1'
    lacks out AtomicStorage
    shader b.frag 'layout(binding = 0) uniform atomic_uint c;' 'uint f(atomic_uint a) { return atomicCounter(a); }' 'uint g = f(c);'
    refuses 'cannot be a parameter' glslc -R b.frag
}

test_relaxed_rules_take_handles_out_of_structs() {
    declarations='struct In { sampler2D t[2]; }; struct Out { float k; In i; }; layout(binding = 5) uniform Out s[2];'
    shader a.frag "$declarations" 'vec4 f(In i) { return texture(i.t[1], vec2(0)); }' 'vec4 g(Out o) { return f(o.i) * o.k; }' \
        'vec4 c = g(s[1]) + s[int(gl_FragCoord.x)].k;'
    for flags in -O -gVS -O0; do
        assembly glslc -R --validate $flags a.frag -o -
    done
    has out '%s_1__i_t_1_ Binding 8'
    shader b.frag "$declarations" 'vec4 c = texture(s[0].i.t[int(gl_FragCoord.x)], vec2(0));'
    silently glslc -R --validate b.frag
    shader c.frag "$declarations" 'vec4 f(sampler2D t[2]) { return vec4(0); }' 'vec4 c = f(s[0].i.t);'
    refuses 'only its parts' glslc -R c.frag
}

test_relaxed_rules_change_what_backs_a_block() {
    shader a.frag 'layout(binding = 1) uniform X { float x[2]; };' 'layout(binding = 2) buffer Y { int y; };'
    assembly glslc -R --validate --set-block-backing X buffer --sbs Y push_constant a.frag -o -
    has out '%X BufferBlock'
    has out 'ArrayStride 4'
    has out '%_ptr_PushConstant_Y'
    lacks out 'Binding 2'
    exits 0 glslc --sbs X buffer a.frag
    has err 'no effect without -R'
    refuses 'needs a Vulkan target' glslc -R --target-env=opengl a.frag
}
