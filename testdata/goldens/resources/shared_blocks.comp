// flags: --target-env=vulkan1.3
#version 450
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_null_initializer : require

shared Words { uint words[4]; };
layout(std140) shared Floats { float floats[2]; };

void main()
{
    uvec2 zeros = {};
    floats[1] = words[2] + zeros[words[0]];
}
