#include "lib/scene/material.h"

Material material_plain(vec3s color)
{
    return (Material){.base_color = {color.x, color.y, color.z, 1},
                      .roughness = 1,
                      .normal_scale = 1,
                      .occlusion_strength = 1,
                      .alpha_cutoff = 0.5f,
                      .ior = 1.5f,
                      .specular = 1,
                      .specular_color = {1, 1, 1},
                      .attenuation_color = {1, 1, 1},
                      .clearcoat_normal_scale = 1};
}

bool material_is_blended(const Material *material)
{
    return material->alpha_mode == ALPHA_BLEND || material->transmission > 0;
}

bool map_is_color(MapKind kind)
{
    return kind == MAP_BASE_COLOR || kind == MAP_EMISSIVE || kind == MAP_SPECULAR_COLOR ||
           kind == MAP_SHEEN_COLOR;
}

Map map_of_image(uint32_t image)
{
    return (Map){.used = true, .image = image, .uv_transform = {{1, 0, 0}, {0, 1, 0}}};
}
