#version 450
#extension GL_KHR_compute_shader_derivatives : require
layout(local_size_x = 4, derivative_group_linearKHR) in;
layout(binding = 0) buffer Data { float value; };
void main() { value = dFdx(float(gl_LocalInvocationIndex)); }
