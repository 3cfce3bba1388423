# shellcheck shell=bash
# Two resources never become one descriptor in silence.

gl_counter='layout(binding = 0) uniform atomic_uint counter; uint a = atomicCounterIncrement(counter);'
gl_buffer='layout(binding = 0) buffer Storage { int stored; } storage; int b = storage.stored;'
gl_block='layout(binding = 0) uniform Block { int constant; } block; int c = block.constant;'
gl_texture='layout(binding = 0) uniform sampler2D map; ivec2 d = textureSize(map, 0);'
gl_image='layout(binding = 0, r32f) uniform image2D image; ivec2 e = imageSize(image);'
gl_loose='uniform int loose; int f = loose;'

test_bindings_of_opengl_collide_in_vulkan() {
    local all=("$gl_counter" "$gl_buffer" "$gl_block" "$gl_texture" "$gl_image" "$gl_loose")
    for i in "${!all[@]}"; do
        for other in "${all[@]:i+1}"; do
            shader x.frag "${all[i]}" "$other"
            refuses 'both have binding 0 of set 0' glslc -R --sdub Loose 0 0 x.frag
        done
    done
    shader x.vert "$gl_counter"
    shader x.frag "$gl_buffer"
    exits 3 glslang -V -R x.vert x.frag
    has err --auto-map-bindings
    shader x.frag "$gl_buffer" "$gl_block"
    refuses 'apart in OpenGL' glslc -R --sbs Block buffer x.frag
}

test_bindings_of_opengl_that_do_not_collide() {
    shader x.frag "$gl_counter" "$gl_buffer" "$gl_block" "$gl_loose" 'layout(binding = 0) uniform sampler2D unused;' \
        'layout(binding = 0) buffer Alias { float same; }; float g = same;'
    silently glslc -R --sacb Counters 1 -fubo-binding-base 4 x.frag
    silently glslc -R --bindings-per-resource-type x.frag
}

test_bindings_of_opengl_move_apart_when_automatic() {
    shader x.vert "$gl_block" 'layout(binding = 0) uniform sampler2D map;'
    shader x.frag "$gl_texture" "$gl_image" "$gl_loose"
    exits 0 glslang -V -R --amb x.vert x.frag
    has err 'so the first gets binding 2'
    spirv-dis vert.spv -o vert
    spirv-dis frag.spv -o frag
    has vert '%block Binding 0'
    has frag '%_ Binding 1'
    has vert '%map Binding 2'
    has frag '%map Binding 2'
    has frag '%image Binding 3'
}

test_bindings_left_out_beside_a_heap() {
    shader x.frag '#extension GL_EXT_descriptor_heap : require' 'uniform sampler2D first, second;' \
        'layout(binding = 1) uniform sampler2D own;' 'ivec2 size = textureSize(first, 0) + textureSize(second, 0);'
    assembly glslc --target-env=vulkan1.3 x.frag -o -
    has out '%first Binding 0'
    has out '%second Binding 2'
}
