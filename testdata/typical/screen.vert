#version 450

layout(location = 0) out vec2 place;

// One triangle that covers the screen.
void main()
{
    place = vec2(gl_VertexIndex / 2, gl_VertexIndex % 2) * 2.0f;
    gl_Position = vec4(2.0f * place - 1.0f, 0.0f, 1.0f);
}
