#include "lib/scene/material.h"

Material material_plain(vec3s color)
{
    return (Material){.base_color = {color.x, color.y, color.z, 1},
                      .roughness = 1,
                      .normal_scale = 1,
                      .occlusion_strength = 1,
                      .alpha_cutoff = 0.5f};
}

Map map_of_image(uint32_t image)
{
    return (Map){.used = true, .image = image, .uv_transform = {{1, 0, 0}, {0, 1, 0}}};
}
