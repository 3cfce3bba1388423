// One buffer member of each scalar type, and macros that apply an operation to a scalar and a vector of each.
// The vector's size changes from type to type, so that every size is covered.

layout(local_size_x = 8) in;
layout(binding = 0) buffer Data {
    bool flag; bvec2 flags;
    int8_t i8; i8vec3 i8s;
    uint8_t u8; u8vec4 u8s;
    int16_t i16; i16vec2 i16s;
    uint16_t u16; u16vec3 u16s;
    int i32; ivec4 i32s;
    uint u32; uvec2 u32s;
    int64_t i64; i64vec3 i64s;
    uint64_t u64; u64vec4 u64s;
    float16_t f16; f16vec2 f16s;
    float f32; vec3 f32s;
    double f64; dvec4 f64s;
    uvec4 mask;
};

#define BOTH(APPLY, member) APPLY(member) APPLY(member##s)
#define SMALL_INTEGERS(APPLY) BOTH(APPLY, i8) BOTH(APPLY, u8) BOTH(APPLY, i16) BOTH(APPLY, u16)
#define INTEGERS(APPLY) SMALL_INTEGERS(APPLY) BOTH(APPLY, i32) BOTH(APPLY, u32) BOTH(APPLY, i64) BOTH(APPLY, u64)
#define NUMBERS(APPLY) INTEGERS(APPLY) BOTH(APPLY, f16) BOTH(APPLY, f32) BOTH(APPLY, f64)
#define BITS(APPLY) INTEGERS(APPLY) BOTH(APPLY, flag)
#define VALUES(APPLY) NUMBERS(APPLY) BOTH(APPLY, flag)
