#include "lib/passes/shading.h"

#include <string.h>

Shading depth_only(const Shading *shading)
{
    Shading reduced = *shading;
    reduced.variant.options &= ~(uint32_t)WITH_SHADOWS;
    reduced.variant.show = SHOW_DEPTH_ONLY;
    memset(reduced.samples, 0, sizeof reduced.samples);
    return reduced;
}

void fill_background(Gpu *gpu, const GpuScene *scene, const View *view, Buffer *lighting,
                     Texture *depth, Texture *color)
{
    gpu_time_as(gpu, PASS_SHADE);
    run_pass(gpu, &(Pass){.shaders = {"shading/background.comp"},
                          .variant = {.show = view->show},
                          .reads = {SCENE_BLOCKS(scene, view), lighting},
                          .samples = {{TEXTURE_DEPTH, depth}},
                          .images = {{IMAGE_COLOR, color}},
                          .groups = per_texel(color)});
}
