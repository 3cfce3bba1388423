#version 450
#extension GL_ARB_shader_stencil_export : require
#extension GL_EXT_fragment_invocation_density : require
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_EXT_fragment_shading_rate : require
layout(location = 0) pervertexEXT in float depths[];
layout(depth_less) out float gl_FragDepth;
void main()
{
    gl_FragDepth = depths[1] * gl_BaryCoordEXT.y;
    gl_FragStencilRefARB = gl_ShadingRateEXT + gl_FragInvocationCountEXT;
}
