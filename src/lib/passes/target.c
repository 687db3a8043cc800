#include "lib/passes/target.h"

Target target_create(Gpu *gpu)
{
    return (Target){texture_create(gpu, "colour"), texture_create(gpu, "depth")};
}

bool target_resize(Gpu *gpu, Target target, uint32_t width, uint32_t height, Error *error)
{
    const uint32_t limit = gpu->gl->can.texture_size;
    if (MAX(width, height) > limit)
        return failure(error, "%ux%u is past this driver's limit of %u pixels a side", width,
                       height, limit);
    texture_reserve(gpu, target.color, (TextureDesc){GL_SRGB8_ALPHA8, width, .height = height});
    texture_reserve(gpu, target.depth,
                    (TextureDesc){GL_DEPTH_COMPONENT32F, width, .height = height});
    return (target.color->desc.width > 0 && target.depth->desc.width > 0) ||
           gl_check(gpu->gl, error);
}

RasterState target_raster(Target target, Show show)
{
    // The other views are data, and are stored as they are.
    return (RasterState){target.color, target.depth, .encodes_srgb = show == SHOW_SHADED};
}

GLuint target_framebuffer(Gpu *gpu, Target target)
{
    glDisablei(GL_SCISSOR_TEST, 0);
    return framebuffer_bind(gpu, target.color, target.depth, 0);
}

Image target_read_color(Gpu *gpu, Target target)
{
    Image image = {.width = target.color->desc.width,
                   .height = target.color->desc.height,
                   .pixels = texture_read(gpu, target.color, GL_RGBA, GL_UNSIGNED_BYTE)};
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        image.pixels[4 * i + 3] = 255; // a material's alpha is not the picture's
    return image;
}
