// A block that refers to itself. Each access is as aligned as its offset allows.
#version 450
#extension GL_EXT_buffer_reference : require

layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; int a, b; };
layout(push_constant) uniform Push { Node head; };

void main()
{
    head.next.b = head.a;
}
