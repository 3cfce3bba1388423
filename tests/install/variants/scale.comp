#version 450
#include "base.glsl"
#ifndef FACTOR
#define FACTOR 1
#endif

layout(local_size_x = WIDTH * FACTOR + BASE) in;

void main()
{
}
