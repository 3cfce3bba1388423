#version 450

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform Grading {
    float brightness;
    float vignette;
    int radius;
} grading;

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

const float GAMMA = 2.2;

/* Maps any brightness into the range of the display. */
vec3 compress(vec3 color)
{
    return color / (color + vec3(1.0));
}

void main()
{
    vec2 texel = 1.0 / vec2(textureSize(scene, 0));
    vec3 total = vec3(0.0);
    int count = 0;
    for (int x = -grading.radius; x <= grading.radius; ++x) {
        total += texture(scene, place + vec2(float(x) * texel.x, 0.0)).rgb;
        count++;
    }
    vec3 color = compress(total / float(count) * grading.brightness);
    if (grading.vignette > 0.0) {
        float edge = length(place - vec2(0.5, 0.5));
        color = mix(color, vec3(0.0), clamp(edge * grading.vignette, 0.0, 1.0));
    } else {
        color = min(color, 1.0);
    }
    pixel = vec4(pow(color, vec3(1.0 / GAMMA)), 1.0);
}
