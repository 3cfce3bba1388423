#version 450
layout(lines, invocations = 2) in;
layout(points, max_vertices = 1) out;
layout(location = 0, stream = 1, xfb_buffer = 1, xfb_offset = 4) out Captured { float size; vec2 end; };
void main()
{
    size = gl_in[0].gl_PointSize;
    end = gl_in[1].gl_Position.xy;
    EmitStreamVertex(1);
}
