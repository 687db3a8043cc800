// What --show puts into a pixel.
#include "draw/chosen_batch.glsl" // for both below: a file is included once, even under a false #if
#include "picture/picture.glsl"
#include "shading/light.glsl"
#if defined(SHOW_CLUSTERS) || defined(SHOW_RASTERISER)
#include "clusters/show_clusters.glsl"
#endif

#ifdef INSPECTING
#include "inspect/inspected.glsl"
#endif

// An odd factor permutes 24-bit numbers, so 16,777,215 objects each get their own colour, and none
// gets black.
vec4 id_color(uint id)
{
    return unpackUnorm4x8((id % 0xffffffu + 1) * 0x9e3779u | 0xff000000u);
}

bool is_unlit(Fragment fragment)
{
#ifdef UNLIT_MATERIALS
    return materials[fragment.material].unlit != 0;
#else
    return false;
#endif
}

vec4 shaded(Fragment fragment, float ambient)
{
    Surface surface = surface_of(fragment);
    if (is_unlit(fragment))
        return vec4(surface.color.rgb, 1);
    return exposed(light(surface, fragment.position, ambient).radiance);
}

// `ambient` is the share of the sky's light that ambient occlusion leaves.
vec4 show(Fragment fragment, float ambient)
{
#if defined(SHOW_IDS)
    return id_color(fragment.object);
#elif defined(SHOW_NORMALS)
    return vec4(geometric_normal(fragment) * 0.5 + 0.5, 1);
#elif defined(INSPECTING)
    return inspected(fragment);
#elif defined(SHOW_CLUSTERS) || defined(SHOW_RASTERISER)
    return origin_color(fragment);
#elif defined(SHOW_DEPTH_ONLY)
    return vec4(0);
#else
    return shaded(fragment, ambient);
#endif
}
