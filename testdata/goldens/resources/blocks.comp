// One struct in three layouts, with offsets, a matrix order, push constants and a specialized size.
#version 450
#extension GL_EXT_scalar_block_layout : require

layout(constant_id = 3) const int count = 2;
struct Item { vec3 position; float weights[2]; };

layout(set = 1, binding = 0, row_major) uniform Scene { mat2x3 view; Item first; };
layout(binding = 1, scalar) writeonly buffer Packed { float tag; Item packed_items[count]; };
layout(push_constant) uniform Push { layout(offset = 16) Item pushed; };

void main()
{
    packed_items[1].position = view[0] * first.weights[1] + pushed.position;
}
