#version 460
#extension GL_EXT_debug_printf : require
#extension GL_EXT_expect_assume : require
#extension GL_EXT_maximal_reconvergence : require
#extension GL_EXT_shader_quad_control : require
#extension GL_EXT_shader_realtime_clock : require
layout(full_quads, quad_derivatives) in;
layout(location = 0) flat in int index;

void main() [[maximally_reconverges]]
{
    assumeEXT(index >= 0);
    if (subgroupQuadAny(expectEXT(index, 0) != 0))
        debugPrintfEXT("%d at %v2u", index, clockRealtime2x32EXT());
}
