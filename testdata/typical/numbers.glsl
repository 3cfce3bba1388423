#ifndef NUMBERS_GLSL
#define NUMBERS_GLSL

#extension GL_EXT_shader_16bit_storage : require

#if defined(HALF_INPUT)
#define ELEMENT float16_t
#elif defined(BYTE_INPUT)
#extension GL_EXT_shader_8bit_storage : require
#define ELEMENT int8_t
#else
#define ELEMENT float
#endif

#ifndef TILE
#define TILE 4
#endif

#define DIVIDE_UP(count, unit) (((count) + (unit) - 1) / (unit))

#ifdef BYTE_INPUT
// Bytes share one scale.
float widen(int stored, float scale) {
    return float(stored) * scale;
}
#endif

#endif // NUMBERS_GLSL
