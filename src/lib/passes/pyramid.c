#include "lib/passes/pyramid.h"

// is_hidden() reads the level at which a box spans at most this many texels, and one more.
enum { TEST_WINDOW = 8 };

enum { MOST_LEVELS = 15 }; // of 16,384 texels, the longest texture that every driver has

Pyramid pyramid_create(Gpu *gpu)
{
    return (Pyramid){texture_create(gpu, "Hi-Z pyramid"), uniforms_create(gpu, "PyramidBlock")};
}

uint32_t pyramid_levels(uint32_t width, uint32_t height)
{
    uint32_t levels = 1;
    do
        levels += PYRAMID_LEVELS_A_PASS;
    while (MAX(width, height) > (uint32_t)TEST_WINDOW << (levels - 1));
    return MIN(levels, MOST_LEVELS);
}

// GL halves sizes rounding down, which would drop the last row of an odd level. A power of two has
// room for every level rounded up.
static uint32_t padded(uint32_t size)
{
    uint32_t power = 1;
    while (power < size)
        power *= 2;
    return power;
}

static void remember_view(Gpu *gpu, const View *view, const Pyramid *pyramid)
{
    const GpuPyramidView record = {.to_clip = view->gpu.to_clip, .eye = view->gpu.eye};
    uniforms_write(gpu, pyramid->view, &record, sizeof record);
}

static TextureDesc pyramid_desc(uint32_t width, uint32_t height)
{
    const uint32_t levels = pyramid_levels(width, height);
    const uint32_t longest = MAX(padded(MAX(width, height)), 1u << (levels - 1));
    return (TextureDesc){.format = GL_R32F,
                         .width = width >= height ? longest : padded(width),
                         .height = width >= height ? padded(height) : longest,
                         .levels = levels};
}

void pyramid_resize(Gpu *gpu, const View *view, const Pyramid *pyramid)
{
    const TextureDesc desc = pyramid_desc((uint32_t)view->gpu.size.x, (uint32_t)view->gpu.size.y);
    if (!texture_reserve(gpu, pyramid->texture, desc))
        return; // a pyramid of another size only guesses worse, and the second phase mends that
    texture_zero(gpu, pyramid->texture);
    remember_view(gpu, view, pyramid);
}

void reduce_depth(Gpu *gpu, Texture *depth, Texture *texture)
{
    for (uint32_t source = 0; source + 1 < texture->desc.levels; source += PYRAMID_LEVELS_A_PASS) {
        const uint32_t width = divide_rounding_up(depth->desc.width, 1u << source);
        const uint32_t height = divide_rounding_up(depth->desc.height, 1u << source);
        Pass pass = {.shaders = {"occlusion/build_pyramid.comp"},
                     .samples = {{TEXTURE_DEPTH, .texture = source == 0 ? depth : texture}},
                     .parameters = {source, width, height},
                     .groups = {divide_rounding_up(width, 2 * PYRAMID_TILE),
                                divide_rounding_up(height, 2 * PYRAMID_TILE), 1}};
        for (uint32_t i = 0; i <= PYRAMID_LEVELS_A_PASS; i++)
            pass.images[i] = (BoundTexture){IMAGE_PYRAMID + i, texture, .level = source + i};
        run_pass(gpu, &pass);
    }
}

void build_pyramid(Gpu *gpu, const View *view, Texture *depth, const Pyramid *pyramid)
{
    gpu_time_as(gpu, PASS_PYRAMID);
    remember_view(gpu, view, pyramid);
    reduce_depth(gpu, depth, pyramid->texture);
}
