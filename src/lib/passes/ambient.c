#include "lib/passes/ambient.h"

AmbientOcclusion ambient_occlusion_create(Gpu *gpu)
{
    return (AmbientOcclusion){texture_create(gpu, "noisy ambient occlusion"),
                              texture_create(gpu, "ambient occlusion")};
}

Texture *find_ambient_occlusion(Gpu *gpu, const Pass *picture, Texture *depth,
                                const AmbientOcclusion *ao)
{
    gpu_time_as(gpu, PASS_AMBIENT);
    const TextureDesc half = {GL_RG32F, divide_rounding_up(depth->desc.width, 2),
                              .height = divide_rounding_up(depth->desc.height, 2)};
    texture_reserve(gpu, ao->noisy, half);
    texture_reserve(gpu, ao->blurred, half);
    run_pass(gpu, &(Pass){.shaders = {"ambient/find_horizons.comp"},
                          .base = picture,
                          .samples = {{TEXTURE_DEPTH, depth}},
                          .images = {{IMAGE_COLOR, ao->noisy}},
                          .groups = per_texel(ao->noisy)});
    run_pass(gpu, &(Pass){.shaders = {"ambient/blur.comp"},
                          .samples = {{TEXTURE_AMBIENT, ao->noisy}},
                          .images = {{IMAGE_COLOR, ao->blurred}},
                          .groups = per_texel(ao->blurred)});
    return ao->blurred;
}
