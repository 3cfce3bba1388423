#include "shared scale.glsl"
const vec4 tint = vec4(scale);
