#version 450
layout(location = 0) out vec4 colour;

void main()
{
#ifdef NIGHT
    colour = vec3(0);
#else
    colour = vec4(0.4, 0.6, 1, 1);
#endif
}
