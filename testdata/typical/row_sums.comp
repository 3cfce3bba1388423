#version 450

#extension GL_EXT_control_flow_attributes : enable
#extension GL_GOOGLE_include_directive : require

#include "numbers.glsl"

layout(constant_id = 0) const uint LANES = 64;
layout(local_size_x_id = 0, local_size_y = 1, local_size_z = 1) in;

layout(binding = 0) readonly buffer Source { ELEMENT source[]; };
layout(binding = 1) writeonly buffer Sums { float sums[]; };

layout(push_constant) uniform Shape {
    uint width;
    uint height;
    uint pitch;
    float scale;
} shape;

shared float partial[LANES];

float element(const uint row, const uint column) {
#ifdef BYTE_INPUT
    return widen(int(source[row * shape.pitch + column]), shape.scale);
#else
    return float(source[row * shape.pitch + column]);
#endif
}

void main() {
    const uint row = gl_WorkGroupID.x;
    const uint lane = gl_LocalInvocationID.x;
    if (row >= shape.height) {
        return;
    }

    float total = 0.0f;
    for (uint tile = lane; tile < DIVIDE_UP(shape.width, TILE); tile += LANES) {
        [[unroll]] for (uint i = 0; i < TILE; i++) {
            const uint column = tile * TILE + i;
            if (column < shape.width) {
                total += element(row, column);
            }
        }
    }

    // Each round halves the lanes that still hold a sum.
    partial[lane] = total;
    for (uint reach = LANES >> 1; reach != 0; reach >>= 1) {
        barrier();
        if (lane < reach) {
            partial[lane] += partial[lane + reach];
        }
    }
    if (lane == 0) {
        sums[row] = partial[0];
    }
}
