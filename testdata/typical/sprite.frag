#version 450 core

layout(binding = 1) uniform sampler2D atlas;

layout(location = 0) in vec2 inAtlas;
layout(location = 1) in vec4 tint;

layout(location = 0) out vec4 pixel;

void main()
{
    pixel = tint * texture(atlas, inAtlas);
    pixel.rgb *= pixel.a;
}
