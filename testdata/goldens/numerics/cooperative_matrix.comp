// flags: --target-env=vulkan1.3
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint words[]; };
layout(buffer_reference) buffer Nibbles { uint bits; };

int8_t decode(const Nibbles nibbles, const uint block[2], const uint within[2])
{
    return int8_t(bitfieldExtract(int(nibbles.bits), int(within[1]) * 4, 4));
}

void main()
{
    coopmat<int8_t, gl_ScopeSubgroup, 16, 32, gl_MatrixUseA> a;
    coopmat<uint8_t, gl_ScopeSubgroup, 32, 16, gl_MatrixUseB> b;
    tensorLayoutNV<2> blocks = setTensorLayoutBlockSizeNV(createTensorLayoutNV(2), 1, 8);
    coopMatLoadTensorNV(a, words, 0, setTensorLayoutDimensionNV(blocks, 16, 32), createTensorViewNV(2), decode);
    coopMatLoad(b, words, 64, 8, gl_CooperativeMatrixLayoutColumnMajor);
    coopMatStore(coopMatMulAdd(a, b, coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>(0),
                               gl_MatrixOperandsSaturatingAccumulation),
                 words, 192, 16, gl_CooperativeMatrixLayoutRowMajor);
}
