// The lights of KHR_lights_punctual, found through the light grid.
#include "lighting/grid.glsl"
#include "shading/brdf.glsl"

#ifdef LIGHTS
layout(std430) readonly buffer PlacedLights { GpuPlacedLight placed_lights[]; };
layout(std430) readonly buffer LightGrid { uint levels_in_use, grid[]; };

vec3 reflected_from(uint light, Brdf brdf, vec3 position)
{
    vec3 to_light = placed_lights[light].position - position;
    float distance_squared = max(dot(to_light, to_light), 1e-12);
    float out_of_range = distance_squared * placed_lights[light].inverse_range_squared;
    if (out_of_range >= 1)
        return vec3(0);
    bool is_directional = out_of_range < 0;
    vec3 direction = placed_lights[light].direction;
    to_light = is_directional ? -direction : to_light * inversesqrt(distance_squared);
    float falloff = is_directional ? 1 : (1 - out_of_range * out_of_range) / distance_squared;
    float cone = min(placed_lights[light].cone_offset - placed_lights[light].cone_scale * dot(direction, to_light), 1);
    if (cone <= 0)
        return vec3(0);
    return placed_lights[light].intensity * (falloff * cone * cone) * reflected(brdf, to_light);
}

// The lists are in another order each frame. Whole numbers of steps give the same sum in any order.
vec3 punctual_light(Brdf brdf, vec3 position)
{
    vec3 steps = vec3(0);
    for (uint levels = levels_in_use; levels != 0; levels &= levels - 1) {
        int level = findLSB(levels);
        uint link = grid[bucket_of(ivec3(floor(in_cells(position, level))), level)];
        while (link != 0) {
            uint index = bitfieldExtract(link, 0, LEVEL_SHIFT);
            uint light = (index - lighting.bucket_count) / LINKS_PER_LIGHT;
            if (link >> LEVEL_SHIFT == level)
                steps += round(reflected_from(light, brdf, position) / lighting.light_step);
            link = grid[index];
        }
    }
    return steps * lighting.light_step;
}
#endif
