// A mode, a built-in and an extended instruction, each given by number.
#version 450
#extension GL_EXT_spirv_intrinsics : require

spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
spirv_decorate(11, 5014) out int stencil;
spirv_instruction(extensions = ["SPV_AMD_shader_trinary_minmax"], set = "SPV_AMD_shader_trinary_minmax", id = 3)
int least(int a, int b, int c);

layout(location = 0) flat in ivec2 layers;

void main()
{
    stencil = least(layers.x, layers.y, 255);
}
