// flags: -O
#version 450
struct Light { vec3 direction; float power; };
layout(binding = 0) uniform Scene { Light lights[4]; };
layout(binding = 1) uniform sampler2D unused;
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;

float total = 0.0;

void add(Light light, bool two_sided)
{
    float facing = dot(normal, light.direction);
    if (two_sided)
        facing = abs(facing);
    if (facing <= 0.0)
        return;
    total += facing * light.power;
}

void main()
{
    for (int i = 0; i < 4; i++)
        add(lights[i], false);
    color = vec4(0);
    color.rgb = vec3(total);
    color.a = 1.0;
}
