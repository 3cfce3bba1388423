#version 450
// flags: --target-env=vulkan1.0
#extension GL_ARB_shader_draw_parameters : require
#extension GL_ARB_shader_viewport_layer_array : require
#extension GL_EXT_device_group : require
#extension GL_EXT_multiview : require
void main()
{
    gl_Layer = gl_ViewIndex + gl_BaseInstanceARB;
    gl_ViewportIndex = gl_DeviceIndex;
}
