// flags: -gVS
#version 450
layout(binding = 0) buffer Data { int value; };
int twice(int number) { return number * 2; }
void main()
{
    if (value > 9) {
        int next = twice(value);
        value = next;
    }
}
