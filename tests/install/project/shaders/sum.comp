#version 450

layout(local_size_x = WIDTH) in;

void main()
{
}
