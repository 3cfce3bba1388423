#version 450
layout(vertices = 3) out;
layout(location = 0) in vec2 uv[];
layout(location = 0) out vec2 corner[];
layout(location = 1) patch out Patch { float detail; };
void main()
{
    corner[gl_InvocationID] = uv[gl_InvocationID];
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_TessLevelOuter[gl_InvocationID] = detail = 2;
}
