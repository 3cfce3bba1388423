#version 450 core

layout(location = 0) in vec2 corner;
layout(location = 1) in vec2 cornerInAtlas;
layout(location = 2) in vec4 cornerTint;

layout(binding = 0) uniform Canvas {
    mat4 toClip;
    vec2 scroll;
    float depth;
} canvas;

layout(location = 0) out vec2 inAtlas;
layout(location = 1) out vec4 tint;

out gl_PerVertex {
    vec4 gl_Position;
};

void main()
{
    inAtlas = cornerInAtlas;
    tint = cornerTint;
    gl_Position = canvas.toClip * vec4(corner.xy - canvas.scroll, canvas.depth, 1.0);
}
