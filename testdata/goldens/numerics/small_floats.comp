// flags: --target-env=vulkan1.3
#version 450
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
layout(binding = 0) buffer Data { bf16vec2 brain; floate4m3_t tiny; float wide; };

void main()
{
    wide = tiny;
    saturatedConvertEXT(tiny, dot(brain, bf16vec2(1.5, -2)));
}
