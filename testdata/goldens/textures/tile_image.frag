#version 460
#extension GL_EXT_shader_tile_image : require

layout(non_coherent_depth_attachment_readEXT) in;
layout(location = 1) tileImageEXT attachmentEXT albedo;
layout(location = 0) out vec4 result;

void main()
{
    result = colorAttachmentReadEXT(albedo, 2) * depthAttachmentReadEXT() + stencilAttachmentReadEXT(1);
}
