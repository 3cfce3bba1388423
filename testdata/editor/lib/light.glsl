struct Light {
    vec3 direction;
    float power;
};

/// How much of the light reaches a surface: a * b, or <nothing>.
/// The `normal` has length 1.
float shade(Light light, vec3 normal)
{
    return light.power * max(dot(light.direction, normal), 0.0);
}
