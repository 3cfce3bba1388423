// flags: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_query : require

layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) in vec3 origin;
layout(location = 0) out float depth;

void main()
{
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsNoneEXT, 1, origin, 0.0, vec3(1), 1.0);
    while (rayQueryProceedEXT(query))
        rayQueryConfirmIntersectionEXT(query);
    depth = rayQueryGetIntersectionTEXT(query, true);
}
