#version 450
// A compiler that was built with fast arithmetic folds these to other values.
layout(binding = 0) buffer Results { bool is_nan, is_infinite; };

void main()
{
    is_nan = isnan(uintBitsToFloat(0x7fc00000u));
    is_infinite = isinf(uintBitsToFloat(0x7f800000u));
}
