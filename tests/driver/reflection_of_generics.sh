# shellcheck shell=bash disable=SC2154
# --reflect on the types that take arguments.

test_reflects_tensors_and_long_vectors() {
    cat >generic.comp <<'END'
#version 460
#extension GL_ARM_tensors : require
#extension GL_EXT_long_vector : require
layout(binding = 0) uniform tensorARM<float, 3> weights;
layout(binding = 1) buffer Data { float before; vector<float, 7> seven; };
void main() { seven[tensorSizeARM(weights, 0)] = before; }
END
    glslcc generic.comp -o generic.spv --reflect=generic.json
    tr -d ' \n"' <generic.json >flat
    grep -q 'type:tensorARM<float,3>,descriptor_type:tensor,' flat
    grep -q 'name:seven,type:vector<float,7>,offset:16,size:28' flat
}
