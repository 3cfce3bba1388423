#define ATTENUATE(light, distance) (light.power / (distance * distance))

struct Light { vec3 position; float intensity; };

float brightness(Light light, float distance) { return ATTENUATE(light, distance); }
