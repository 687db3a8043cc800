// What the inspection views put into a pixel. shading/show.glsl calls it, so every method does.
#include "draw/chosen_batch.glsl"
#include "inspect/palette.glsl"
#include "shading/sky.glsl"
#include "shading/surface.glsl"

#if defined(SHOW_FROZEN)
layout(std430) readonly buffer Fates { uint fates[]; };
#elif defined(SHOW_OVERDRAW)
#include "inspect/overdraw.glsl"
#endif

// Lit simply, with a trace of the texture, so that shapes read and the colour stays itself.
vec4 clay(Fragment fragment, vec3 color)
{
    vec3 normal = geometric_normal(fragment);
    float lit = 0.56 + 0.26 * normal.y + 0.42 * max(dot(normal, lighting.sky.sun), 0);
    float texture_tone = sqrt(dot(base_color(fragment).rgb, vec3(0.3, 0.6, 0.1)));
    return vec4(color * min(lit * mix(0.7, 1.2, texture_tone), 1), 1);
}

vec4 inspected(Fragment fragment)
{
    GpuObject object = objects[fragment.object];
#if defined(SHOW_FROZEN)
    return clay(fragment, from_hex(FATE_PALETTE[fates[fragment.object]]));
#elif defined(SHOW_BOUNDS) || defined(SHOW_WIREFRAME)
    return clay(fragment, from_hex(FATE_PALETTE[FATE_OUTSIDE_FRUSTUM]));
#elif defined(SHOW_LOD)
    uint level = chosen_batch(object) - models[object.model].first_batch;
    return clay(fragment, from_hex(LOD_PALETTE[min(level, LOD_PALETTE.length() - 1)]));
#elif defined(SHOW_BATCH)
    return clay(fragment, distinct_color(chosen_batch(object)));
#elif defined(SHOW_OVERDRAW)
    // A shader that writes memory runs before the depth test, so hidden fragments count too.
    vec4 clip = view.to_clip * vec4(fragment.position, 1);
    atomicAdd(fragment_counts[overdraw_index(ivec2((clip.xy / clip.w * 0.5 + 0.5) * view.size))], 1);
    uint of_model = uint(view.size.x) * uint(view.size.y) + object.model;
    if (of_model < fragment_counts.length()) // an edit may have added the model
        atomicAdd(fragment_counts[of_model], 1);
#endif
    return vec4(0, 0, 0, 1);
}
