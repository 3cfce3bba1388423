#version 450

#define SUN_COUNT 2

layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 texCoord;
layout(location = 2) in vec3 toEye;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec4 shadowPosition;

struct Sun {
    vec4 direction;
    vec3 tint;
    float power;
};

layout(set = 0, binding = 1) uniform Sky {
    Sun suns[SUN_COUNT];
    float haze;
} sky;
layout(set = 1, binding = 0) uniform sampler2D baseMap;
layout(set = 1, binding = 1) uniform sampler2D bumpMap;
layout(set = 1, binding = 2) uniform sampler2D shadowMap;

layout(constant_id = 0) const bool hasCutout = false;

layout(location = 0) out vec4 pixel;

// The fraction of the light that arrives.
float visibility(vec3 place)
{
    float nearest = texture(shadowMap, place.xy * 0.5 + 0.5).r;
    return nearest < place.z ? 0.2 : 1.0;
}

void main()
{
    vec4 base = texture(baseMap, texCoord);
    vec3 across = cross(normal, tangent.xyz) * tangent.w;
    vec3 facing = normalize(mat3(tangent.xyz, across, normal) * (texture(bumpMap, texCoord).xyz * 2.0 - vec3(1.0)));

    vec3 light = vec3(sky.haze);
    for (int i = 0; i < SUN_COUNT; i++) {
        vec3 toSun = -sky.suns[i].direction.xyz;
        float gloss = pow(max(dot(facing, normalize(toSun + toEye)), 0.0), 24.0);
        light += sky.suns[i].tint * (max(dot(facing, toSun), 0.0) + gloss) * sky.suns[i].power;
    }
    pixel = vec4(base.rgb * light * visibility(shadowPosition.xyz / shadowPosition.w), base.a);
    if (hasCutout && base.a < 0.5) {
        discard;
    }
}
