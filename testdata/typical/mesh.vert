#version 450

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexTexCoord;
layout(location = 3) in vec4 vertexTangent;

layout(set = 0, binding = 0) uniform Camera {
    mat4 viewProjection;
    mat4 shadowMatrix;
    vec4 eye;
} camera;

layout(push_constant) uniform Object {
    mat4 toWorld;
} object;

layout(location = 0) out vec3 normal;
layout(location = 1) out vec2 texCoord;
layout(location = 2) out vec3 toEye;
layout(location = 3) out vec4 tangent;
layout(location = 4) out vec4 shadowPosition;

void main()
{
    vec4 world = object.toWorld * vec4(vertexPosition, 1.0);
    normal = normalize(mat3(object.toWorld) * vertexNormal);
    tangent = vertexTangent;
    texCoord = vertexTexCoord;
    toEye = camera.eye.xyz - world.xyz;
    shadowPosition = camera.shadowMatrix * world;
    gl_Position = camera.viewProjection * world;
}
