#include "lib/world/textures/upload_levels.h"

GLenum internal_format(ImageFormat format, bool srgb)
{
    static const GLenum linear_and_srgb[IMAGE_FORMATS][2] = {
        [IMAGE_RGBA8] = {GL_RGBA8, GL_SRGB8_ALPHA8},
        [IMAGE_BC1] = {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT},
        [IMAGE_BC1_OPAQUE] = {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_S3TC_DXT1_EXT},
        [IMAGE_BC2] = {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT},
        [IMAGE_BC3] = {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
        [IMAGE_BC4] = {GL_COMPRESSED_RED_RGTC1, GL_NONE},
        [IMAGE_BC5] = {GL_COMPRESSED_RG_RGTC2, GL_NONE},
        [IMAGE_BC6H] = {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT,
                        GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT},
        [IMAGE_BC6H_SIGNED] = {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT,
                               GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT},
        [IMAGE_BC7] = {GL_COMPRESSED_RGBA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM},
    };
    const bool is_s3tc = format >= IMAGE_BC1 && format <= IMAGE_BC3; // the others are core GL
    if (is_s3tc && !(GLAD_GL_EXT_texture_compression_s3tc && (!srgb || GLAD_GL_EXT_texture_sRGB)))
        return GL_NONE;
    return linear_and_srgb[format][srgb];
}

// The driver compresses RGBA8 that goes into a compressed texture.
static void upload_level(GLuint texture, GLint layer, uint32_t number, Image level, bool srgb)
{
    const GLsizei width = (GLsizei)level.width, height = (GLsizei)level.height;
    if (layer != NO_LAYER)
        glTextureSubImage3D(texture, (GLint)number, 0, 0, layer, width, height, 1, GL_RGBA,
                            GL_UNSIGNED_BYTE, level.pixels);
    else if (level.format == IMAGE_RGBA8)
        glTextureSubImage2D(texture, (GLint)number, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                            level.pixels);
    else
        glCompressedTextureSubImage2D(texture, (GLint)number, 0, 0, width, height,
                                      internal_format(level.format, srgb),
                                      (GLsizei)image_bytes(&level), level.pixels);
}

void upload_levels(GLuint texture, GLint layer, const TextureLevels *levels, bool srgb)
{
    for (uint32_t i = 0; i <= levels->first.mipmaps; i++)
        upload_level(texture, layer, i, image_level(&levels->first, i), srgb);
    for (uint32_t i = 1; i <= levels->rest.mipmaps; i++)
        upload_level(texture, layer, levels->first.mipmaps + i, image_level(&levels->rest, i),
                     srgb);
}
