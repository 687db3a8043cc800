#include "lib/view_state.h"

ViewState view_state_create(Gpu *gpu)
{
    return (ViewState){.target = target_create(gpu),
                       .radiance = texture_create(gpu, "radiance"),
                       .picture = uniforms_create(gpu, "PictureBlock"),
                       .pyramid = pyramid_create(gpu),
                       .visibility = visibility_create(gpu),
                       .layers = layers_create(gpu),
                       .shadows = shadow_maps_create(gpu),
                       .ambient = ambient_occlusion_create(gpu),
                       .antialiasing = antialiasing_create(gpu)};
}
