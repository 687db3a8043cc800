#include "lib/layout/materials/texture_levels.h"

// Compiled in, since libstb would bring its image readers into the library.
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>

#include "base/memory.h"
#include "lib/layout/materials/mipmaps.h"

enum { ALPHA_NOISE = 8 }; // what compression may add to an alpha that was the same everywhere

static bool alpha_varies(const Image *image)
{
    const Image first = image_level(image, 0);
    const Image rgba = image->format == IMAGE_RGBA8 ? first : image_to_rgba(&first, false);
    uint8_t least = 255, most = 0;
    for (size_t i = 0; i < (size_t)rgba.width * rgba.height && most - least < ALPHA_NOISE; i++) {
        least = MIN(least, rgba.pixels[4 * i + 3]);
        most = MAX(most, rgba.pixels[4 * i + 3]);
    }
    if (rgba.pixels != first.pixels)
        free(rgba.pixels);
    return most - least >= ALPHA_NOISE;
}

static stbir_edge edge_of(Wrap wrap)
{
    return wrap == WRAP_REPEAT ? STBIR_EDGE_WRAP : STBIR_EDGE_CLAMP;
}

// Enlarges as the GPU's own filter would, so that the texture looks like the image.
static Image enlarged(const Image *image, const TextureRequest *request)
{
    Image large = {.width = request->width, .height = request->height};
    large.pixels = reallocate(NULL, image_bytes(&large));
    const stbir_filter filter = request->sampler.nearest ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE;
    stbir_resize(image->pixels, (int)image->width, (int)image->height, 0, large.pixels,
                 (int)large.width, (int)large.height, 0, STBIR_TYPE_UINT8, 4, 3,
                 STBIR_FLAG_ALPHA_PREMULTIPLIED, edge_of(request->sampler.wrap[0]),
                 edge_of(request->sampler.wrap[1]), filter, filter,
                 request->use.srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, NULL);
    return large;
}

static void replace_first(TextureLevels *levels, Image image)
{
    texture_levels_free(levels);
    *levels = (TextureLevels){.first = image, .owns_first = true};
}

static bool enlarges(const TextureRequest *request)
{
    return request->image->width != request->width || request->image->height != request->height;
}

bool leaves_mipmaps_to_gpu(const TextureRequest *request)
{
    const bool is_rgba = request->image->format == IMAGE_RGBA8 || !request->keep_blocks;
    return is_rgba && request->use.alpha == ALPHA_OPAQUE &&
           (request->image->mipmaps == 0 || enlarges(request));
}

TextureLevels texture_levels(const TextureRequest *request)
{
    TextureLevels levels = {.first = *request->image};
    const Image *first = &levels.first;

    // Else the mipmaps that the driver compresses would turn black wherever alpha is low.
    if (first->format == IMAGE_BC1 && request->use.alpha == ALPHA_OPAQUE)
        levels.first.format = IMAGE_BC1_OPAQUE;

    // A file's own mipmaps and blocks hold neither the coverage nor the colours that alpha needs.
    const bool has_edges = request->use.alpha != ALPHA_OPAQUE && alpha_varies(first);
    if (has_edges)
        replace_first(&levels, with_mipmaps(first, request->use));
    if (first->format != IMAGE_RGBA8 && !request->keep_blocks)
        replace_first(&levels, image_to_rgba(first, request->use.srgb));
    if (enlarges(request)) {
        replace_first(&levels, enlarged(first, request));
        if (has_edges)
            replace_first(&levels, with_mipmaps(first, request->use));
    }

    if (!leaves_mipmaps_to_gpu(request) && first->mipmaps < image_most_mipmaps(first)) {
        const Image last = image_level(first, first->mipmaps);
        const bool is_linear = first->format == IMAGE_BC6H || first->format == IMAGE_BC6H_SIGNED;
        levels.rest = with_mipmaps(&last, (TextureUse){.srgb = request->use.srgb && !is_linear});
    }
    return levels;
}

void texture_levels_free(TextureLevels *levels)
{
    if (levels->owns_first)
        free(levels->first.pixels);
    free(levels->rest.pixels);
}
