// flags: -g
#version 450
layout(binding = 0) buffer Data { int value; };
void main()
{
    while (value > 9)
        value /= 2;
}
