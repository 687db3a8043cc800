#include "lib/passes/ambient.h"

AmbientOcclusion ambient_occlusion_create(Gpu *gpu)
{
    return (AmbientOcclusion){texture_create(gpu, "ambient occlusion"),
                              texture_create(gpu, "half-blurred ambient occlusion")};
}

static void blur(Gpu *gpu, Texture *from, Texture *to, uint32_t texels_before)
{
    run_pass(gpu, &(Pass){.shaders = {"ambient/blur.comp"},
                          .samples = {{TEXTURE_AMBIENT, .texture = from}},
                          .images = {{IMAGE_COLOR, .texture = to}},
                          .parameters = {texels_before},
                          .groups = per_texel(to)});
}

Texture *find_ambient_occlusion(Gpu *gpu, const Pass *picture, Texture *depth,
                                const AmbientOcclusion *ao)
{
    gpu_time_as(gpu, PASS_AMBIENT);
    const TextureDesc half = {GL_RG32F, divide_rounding_up(depth->desc.width, 2),
                              .height = divide_rounding_up(depth->desc.height, 2)};
    texture_reserve(gpu, ao->open, half);
    texture_reserve(gpu, ao->spare, half);
    run_pass(gpu, &(Pass){.shaders = {"ambient/find_horizons.comp"},
                          .base = picture,
                          .samples = {{TEXTURE_DEPTH, .texture = depth}},
                          .images = {{IMAGE_COLOR, .texture = ao->open}},
                          .groups = per_texel(ao->open)});
    // The first blur leaves a trace of the pattern wherever the occlusion changes.
    blur(gpu, ao->open, ao->spare, 1);
    blur(gpu, ao->spare, ao->open, 2);
    return ao->open;
}
