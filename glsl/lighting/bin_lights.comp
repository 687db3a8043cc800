// An invocation per light: places it, culls it against the frustum, and links it into the cells of
// the grid that it reaches.
#include "core/dispatch.glsl"
#include "core/scene.glsl"
#include "lighting/grid.glsl"

layout(std430) readonly buffer Lights { GpuLight lights[]; };
layout(std430) writeonly buffer PlacedLights { GpuPlacedLight placed_lights[]; };
layout(std430) buffer LightGrid { uint levels_in_use, grid[]; };

// Relative to the eye, and with a range.
GpuLight placed(GpuLight light)
{
    if (light.object == NO_OBJECT) {
        light.position -= view.eye;
    } else {
        GpuObject object = objects[light.object];
        light.position = place(object, light.position, view.eye);
        light.direction = linear_part(object) / max(object.scale, 1e-30) * light.direction;
    }
    light.direction *= inversesqrt(max(dot(light.direction, light.direction), 1e-30));
    if (light.range == 0)
        light.range = sqrt(max(max(light.intensity.r, light.intensity.g), light.intensity.b) / lighting.faintest);
    return light;
}

// The centre and the radius. A narrow cone has its tip and its rim on the sphere.
vec4 bounding_sphere(GpuLight light)
{
    float cosine = light.cone_scale > 0 ? -light.cone_offset / light.cone_scale : 0;
    if (cosine <= 0)
        return vec4(light.position, light.range);
    vec2 shift_and_radius = cosine * cosine > 0.5 ? vec2(0.5 / cosine) : vec2(cosine, sqrt(1 - cosine * cosine));
    return vec4(light.position, 0) + light.range * vec4(light.direction * shift_and_radius.x, shift_and_radius.y);
}

bool is_in_view(vec4 sphere)
{
    bool inside = sphere.w > 0;
    for (int i = 0; i < 6; i++)
        inside = inside && dot(view.planes[i], vec4(sphere.xyz, 1)) >= -sphere.w;
    return inside;
}

// A far light takes larger cells than it needs, so that their numbers stay small.
int level_for(vec4 sphere)
{
    float size = max(sphere.w, dot(abs(sphere.xyz), vec3(exp2(-18.0))));
    int exponent = (floatBitsToInt(size) >> 23) - 126;
    return clamp(exponent - FINEST_EXPONENT, 0, TOP_LEVEL);
}

void link_into_cells(uint light, vec4 sphere, int level)
{
    if ((levels_in_use & 1u << level) == 0)
        atomicOr(levels_in_use, 1u << level);
    vec3 center = in_cells(sphere.xyz, level);
    float radius = in_cells(sphere.www, level).x;
    ivec3 first = ivec3(floor(center - radius));
    for (int i = 0; i < LINKS_PER_LIGHT; i++) {
        ivec3 cell = first + ivec3(i % 3, i / 3 % 3, i / 9);
        uint link = lighting.bucket_count + light * LINKS_PER_LIGHT + i;
        if (distance(center, clamp(center, vec3(cell), vec3(cell + 1))) <= radius)
            grid[link] = atomicExchange(grid[bucket_of(cell, level)], uint(level) << LEVEL_SHIFT | link);
    }
}

void main()
{
    uint index = invocation_index();
    if (index >= lighting.light_count)
        return;
    GpuLight light = placed(lights[index]);
    bool is_directional = light.range < 0;
    vec4 sphere = bounding_sphere(light);
    if (!is_directional && !is_in_view(sphere))
        return;
    placed_lights[index] = GpuPlacedLight(light.position, is_directional ? -1 : 1 / (light.range * light.range),
                                          light.direction, light.cone_scale, light.intensity, light.cone_offset);
    link_into_cells(index, sphere, is_directional ? TOP_LEVEL : level_for(sphere));
}
