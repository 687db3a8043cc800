#include "lib/passes/shading.h"

#include <string.h>

Shading depth_only(const Shading *shading)
{
    Shading reduced = *shading;
    reduced.variant.options &= ~(uint32_t)(WITH_SHADOWS | WITH_LIGHTS | WITH_PANORAMA);
    reduced.variant.show = SHOW_DEPTH_ONLY;
    memset(reduced.samples, 0, sizeof reduced.samples);
    return reduced;
}

Shading shadow_casting(const Shading *shading)
{
    Shading casting = depth_only(shading);
    casting.variant.options =
        (casting.variant.options & ~(uint32_t)(WITH_IDENTIFY | WITH_ATOMICS_64)) | WITH_CASTERS;
    return casting;
}

bool identifies(const Shading *shading)
{
    return shading && (shading->variant.options & WITH_IDENTIFY || identifies(shading->base));
}

void fill_background(Gpu *gpu, const GpuScene *scene, const View *view, const Lighting *lighting,
                     Buffer *picture, Texture *depth, Texture *color)
{
    gpu_time_as(gpu, PASS_SHADE);
    run_pass(gpu, &(Pass){.shaders = {"shading/background.comp"},
                          .variant = {.options = lighting_options(lighting), .show = view->show},
                          .reads = {SCENE_BLOCKS(scene, view), lighting->uniforms, picture},
                          .samples = {{TEXTURE_DEPTH, .texture = depth},
                                      {TEXTURE_PANORAMA, .texture = lighting->panorama}},
                          .images = {{IMAGE_COLOR, .texture = color}},
                          .groups = per_texel(color)});
}
