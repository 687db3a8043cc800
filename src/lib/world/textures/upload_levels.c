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
static void upload_level(GLuint texture, uint32_t number, Image level, bool srgb)
{
    const GLsizei width = (GLsizei)level.width, height = (GLsizei)level.height;
    if (level.format == IMAGE_RGBA8)
        glTextureSubImage2D(texture, (GLint)number, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                            level.pixels);
    else
        glCompressedTextureSubImage2D(texture, (GLint)number, 0, 0, width, height,
                                      internal_format(level.format, srgb),
                                      (GLsizei)image_bytes(&level), level.pixels);
}

static void upload_levels(GLuint texture, const TextureLevels *levels, bool srgb)
{
    for (uint32_t i = 0; i <= levels->first.mipmaps; i++)
        upload_level(texture, i, image_level(&levels->first, i), srgb);
    for (uint32_t i = 1; i <= levels->rest.mipmaps; i++)
        upload_level(texture, levels->first.mipmaps + i, image_level(&levels->rest, i), srgb);
}

GLuint upload_texture(const TextureRequest *request, int64_t *bytes)
{
    TextureLevels levels = texture_levels(request);
    Image shape = levels.first;
    shape.mipmaps = image_most_mipmaps(&shape);
    *bytes = (int64_t)image_bytes(&shape);
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, (GLsizei)shape.mipmaps + 1,
                       internal_format(shape.format, request->use.srgb), (GLsizei)shape.width,
                       (GLsizei)shape.height);
    if (shape.format == IMAGE_BC4)
        glTextureParameteriv(texture, GL_TEXTURE_SWIZZLE_RGBA,
                             (GLint[]){GL_RED, GL_RED, GL_RED, GL_ONE});
    upload_levels(texture, &levels, request->use.srgb);
    if (leaves_mipmaps_to_gpu(request))
        glGenerateTextureMipmap(texture);
    texture_levels_free(&levels);
    return texture;
}
