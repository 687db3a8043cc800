#include "lib/scene/image.h"

#include <string.h>

#include "base/memory.h"
#include "lib/scene/blocks/blocks.h"

static size_t level_bytes(const Image *image, uint32_t level)
{
    const size_t width = MAX(image->width >> level, 1), height = MAX(image->height >> level, 1);
    if (image->format == IMAGE_RGBA8)
        return width * height * 4;
    return (width + 3) / 4 * ((height + 3) / 4) * block_bytes(image->format);
}

static size_t level_offset(const Image *image, uint32_t level)
{
    size_t offset = 0;
    while (level-- > 0)
        offset += level_bytes(image, level);
    return offset;
}

uint32_t image_most_mipmaps(const Image *image)
{
    uint32_t mipmaps = 0;
    for (uint32_t side = MAX(image->width, image->height); side > 1; side /= 2)
        mipmaps++;
    return mipmaps;
}

size_t image_bytes(const Image *image)
{
    return level_offset(image, image->mipmaps + 1);
}

Image image_level(const Image *image, uint32_t level)
{
    return (Image){.width = MAX(image->width >> level, 1),
                   .height = MAX(image->height >> level, 1),
                   .pixels = image->pixels + level_offset(image, level),
                   .format = image->format};
}

Image image_to_rgba(const Image *image, bool srgb)
{
    Image rgba = {.width = image->width, .height = image->height, .mipmaps = image->mipmaps};
    rgba.pixels = reallocate(NULL, image_bytes(&rgba));
    if (image->format == IMAGE_RGBA8) {
        memcpy(rgba.pixels, image->pixels, image_bytes(image));
        return rgba;
    }
    for (uint32_t level = 0; level <= image->mipmaps; level++)
        decode_blocks(&(Blocks){.data = image_level(image, level).pixels,
                                .block_bytes = block_bytes(image->format),
                                .decode = block_decoder(image->format),
                                .srgb = srgb,
                                .into = image_level(&rgba, level)});
    return rgba;
}
