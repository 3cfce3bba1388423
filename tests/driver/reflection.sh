# shellcheck shell=bash disable=SC2154
# --reflect, against the module itself and against the manual.

# Both of these print each decoration as 'VARIABLE DECORATION VALUE' or 'STRUCT.MEMBER DECORATION VALUE'.
facts_of_module() {
    spirv-dis --raw-id "$1" | tr -d '"' | awk '
        $1 == "OpName" { name[$2] = $3 }
        $1 == "OpMemberName" { name[$2, $3] = name[$2] "." $4 }
        $1 == "OpCapability" || $1 == "OpExtension" { print "needs", $2 }
        $1 == "OpDecorate" { subject = name[$2]; decoration = $3; value = $4 }
        $1 == "OpMemberDecorate" { subject = name[$2, $3]; decoration = $4; value = $5 }
        /Decorate/ && decoration ~ /^(DescriptorSet|Binding|Location|Component|Index|InputAttachmentIndex|Offset|MatrixStride|RowMajor|SpecId|BuiltIn)$/ &&
            value != "WorkgroupSize" { print subject, decoration, value }' | sort -u
}

facts_of_json() {
    tr -d '",:' <"$1" | awk '
        BEGIN {
            split("set DescriptorSet binding Binding location Location component Component index Index " \
                "input_attachment_index InputAttachmentIndex offset Offset matrix_stride MatrixStride " \
                "row_major RowMajor constant_id SpecId builtin BuiltIn", pairs)
            for (i = 1; i in pairs; i += 2) decorations[pairs[i]] = pairs[i + 1]
        }
        $1 == "{" { depth++ }
        $1 == "}" { depth-- }
        $1 == "name" { subject = (depth > 2 ? type[depth - 1] "." : "") $2 }
        $1 == "type" { type[depth] = $2 }
        $1 in decorations { print subject, decorations[$1], $2 == "true" ? "" : $2 }
        $1 == "capabilities" { in_needs = 1 }
        in_needs && NF == 1 && $1 ~ /^[A-Z]/ { print "needs", $1 }' | sort -u
}

# One line for each variable or member, without quotes.
flatten() {
    tr -d '\n"' <"$1" | tr -s ' ' | tr '{' '\n'
}

test_reflection_agrees_with_the_module() {
    for source in "$root"/testdata/reflection/*; do
        for environment in vulkan1.0 vulkan1.3; do
            glslcc --target-env=$environment -fauto-bind-uniforms --reflect=x.json "$source"
            facts_of_module a.spv >expected
            has expected Binding
            facts_of_json x.json | diff expected -
        done
    done
}

test_reflection_of_types_and_sizes() {
    glslcc -fauto-bind-uniforms --reflect=x.json "$root/testdata/reflection/resources.frag"
    flatten x.json >flat
    for pair in combined:combined_image_sampler plain:sampler separate:sampled_image stored:storage_image \
        texels:uniform_texel_buffer storedTexels:storage_texel_buffer previous:input_attachment \
        scene:uniform_buffer particles:storage_buffer; do
        grep "name: ${pair%:*}," flat | has - "descriptor_type: ${pair#*:},"
    done
    has flat 'name: separate, type: texture2D, array_lengths: [ 4 ],'
    has flat 'name: view, type: mat3x2, offset: 0, size: 32, matrix_stride: 16, row_major: true'
    has flat 'name: lights, type: Light, array_lengths: [ 2, 3 ], offset: 32, size: 192, array_stride: 96,'
    has flat 'push_constants: ['
    has flat 'name: push, type: Push, size: 28,'
    has flat 'name: shadows, type: bool, constant_id: 1, default: true'
    has flat 'name: bias, type: int, constant_id: 2, default: -3'
    has flat 'name: gamma, type: float, constant_id: 3, default: 2.5'
    has flat 'name: mask, type: uint, constant_id: 4, default: 4294967295'
}

test_reflection_of_the_workgroup_size() {
    shader x.comp 'layout(local_size_x = 8, local_size_y = 4, local_size_y_id = 7) in;'
    for environment in vulkan1.0 vulkan1.3; do
        glslcc --target-env=$environment --reflect=x.json x.comp
        flatten x.json | has - 'workgroup_size: [ 8, 4, 1 ], workgroup_size_ids: [ null, 7, null ]'
    done
}

test_reflection_of_access_formats_and_references() {
    shader x.frag '#extension GL_EXT_buffer_reference : require' 'layout(constant_id = 3) const int n = 2;' \
        'layout(binding = 0, rg16f) writeonly uniform image2D images[n];' \
        'layout(buffer_reference, buffer_reference_align = 8) readonly buffer Node { Node next; float value; };' \
        'layout(binding = 1) buffer B { readonly Node head; writeonly float total; float scratch[2][n * 2]; } b;' \
        'float stored = b.total = b.head.value;'
    glslcc --reflect=x.json x.frag
    flatten x.json >flat
    has flat 'array_lengths: [ 2 ], array_length_ids: [ 3 ], image_format: rg16f,'
    grep 'name: images' flat | has - 'readable: false, writable: true, used: false'
    grep 'name: b,' flat | has - 'readable: true, writable: true, used: true'
    grep 'name: head,' flat | has - 'readable: true, writable: false'
    has flat 'array_length_ids: [ null, computed ]'
    has flat 'type: Node, size: 12, alignment: 8, readable: true, writable: false'
    has flat 'name: value, type: float, offset: 8,'
}

test_reflection_of_a_pipeline() {
    shader x.vert 'uniform U { vec4 p; } first;' 'vec4 g = gl_Position = first.p;'
    shader x.frag 'uniform sampler2D s;' 'uniform U { vec4 p; } second;'
    glslcc -c --link -fauto-bind-uniforms --reflect=x.json x.frag x.vert
    tr -d ' \n"' <x.json >flat
    has flat 'size:16}],stages:[vert,frag],used_by:[vert]}'
    has flat 'binding:1,used:false,stages:[frag],used_by:[]}'
    has flat 'stages:[{source:x.vert,stage:vert,'
}

test_reflection_keeps_names_and_leaves_the_module_alone() {
    source=$root/testdata/reflection/resources.frag
    glslcc -O -fauto-bind-uniforms "$source"
    glslcc -O -fauto-bind-uniforms "$source" --reflect=x.json -o - | cmp - a.spv
    has x.json '"name": "scene"'
    lacks a.spv scene
}

test_reflection_of_a_decoration_without_its_value() {
    printf '%s\n' '#version 450' '#extension GL_EXT_spirv_intrinsics : require' \
        'layout(binding = 0) buffer B { spirv_decorate(1) float b; };' 'void main() { b = 1; }' >x.comp
    glslcc x.comp --reflect=x.json
    has x.json '"constant_id": 0'
}

test_reflection_example_in_the_manual() {
    example glsl "$root/docs/reflection.md" >clear.comp
    glslcc clear.comp --reflect=- | tr -d ' \n' | cmp - <(example json "$root/docs/reflection.md" | tr -d ' \n')
}
