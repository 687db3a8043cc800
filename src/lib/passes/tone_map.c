#include "lib/passes/tone_map.h"

void tone_map(Gpu *gpu, Texture *radiance, Texture *color)
{
    gpu_time_as(gpu, PASS_SHADE);
    run_pass(gpu, &(Pass){.shaders = {"picture/tone_map.comp"},
                          .samples = {{TEXTURE_COLOR, .texture = radiance}},
                          .images = {{IMAGE_COLOR, .texture = color}},
                          .groups = per_texel(color)});
}
