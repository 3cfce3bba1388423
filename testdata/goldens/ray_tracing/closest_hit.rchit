// flags: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require

layout(binding = 0) uniform accelerationStructureEXT scene;
layout(shaderRecordEXT) buffer Record { vec3 light; };
layout(location = 0) rayPayloadInEXT float brightness;
layout(location = 1) rayPayloadEXT float visibility;
hitAttributeEXT vec2 weights;

void main()
{
    traceRayEXT(scene, gl_RayFlagsTerminateOnFirstHitEXT, 0xff, 0, 0, 1, gl_WorldRayOriginEXT, 0.0, light, gl_HitTEXT, 1);
    brightness = visibility * weights.x;
}
