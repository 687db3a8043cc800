#include "core/scene.glsl"
#include "shared/shadows.h"

layout(std140) uniform ShadowBlock { GpuShadows shadows; };
layout(binding = TEXTURE_SHADOWS) uniform sampler2DArrayShadow shadow_maps;

vec3 along_sun_axes(vec3 v)
{
    return v * mat3(shadows.axes[0].xyz, shadows.axes[1].xyz, shadows.axes[2].xyz);
}

// Four filtered taps make a tent three texels wide. The maps have one level and one filter, so it
// does no harm that derivatives are undefined here.
float sunlit_in(uint cascade, vec3 position, vec3 normal)
{
    if (cascade >= shadows.count)
        return 1;
    vec4 fit = shadows.cascades[cascade];
    // Lifted off the surface, which would else shadow itself between the map's texels.
    vec3 at = position * fit.w + fit.xyz + (1.3 * normal + vec3(0, 0, 0.6)) * shadows.texel;
    float aside = 0.5 * shadows.texel;
    return 0.25 * (texture(shadow_maps, vec4(at.x - aside, at.y - aside, cascade, at.z)) +
                   texture(shadow_maps, vec4(at.x + aside, at.y - aside, cascade, at.z)) +
                   texture(shadow_maps, vec4(at.x - aside, at.y + aside, cascade, at.z)) +
                   texture(shadow_maps, vec4(at.x + aside, at.y + aside, cascade, at.z)));
}

// From 0 in shadow to 1 in full sun. `normal` is of the side that faces the sun.
float sunlit(vec3 position, vec3 normal)
{
    float depth = dot(view.forward, position);
    uint cascade = uint(dot(step(shadows.ends, vec4(depth)), vec4(1)));

    // The surface as drawn may lie inside the finer one that the map holds.
    position = along_sun_axes(position + normal * (view.lod_slope * depth + view.lod_floor));
    normal = along_sun_axes(normal);
    float lit = sunlit_in(cascade, position, normal);

    float end = shadows.ends[min(cascade, MAX_CASCADES - 1)];
    float fade = (depth / end - (1 - CASCADE_FADE)) / CASCADE_FADE;
    return fade > 0 ? mix(lit, sunlit_in(cascade + 1, position, normal), min(fade, 1)) : lit;
}
