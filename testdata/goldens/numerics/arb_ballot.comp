// flags: --target-env=vulkan1.0
#version 460
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_ARB_shader_ballot : require
layout(binding = 0) buffer Data { uint64_t mask; vec2 value; };

void main()
{
    mask = ballotARB(anyInvocation(value.x > 0)) & gl_SubGroupLtMaskARB;
    value = readInvocationARB(value, gl_SubGroupSizeARB - 1);
}
