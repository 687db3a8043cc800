#include "shadows/cascades.glsl"

layout(binding = TEXTURE_SHADOWS) uniform sampler2DArrayShadow shadow_maps;

// Four filtered taps make a tent three texels wide. The maps have one level and one filter, so it
// does no harm that derivatives are undefined here.
float sunlit_in(uint index, vec3 position, vec3 normal, float depth)
{
    if (index >= shadows.count)
        return 1;
    GpuCascade cascade = shadows.cascades[index];
    vec3 at = position * cascade.fit.w + cascade.fit.xyz + normal * lift_at(depth, cascade);
    at.z += 0.6 * shadows.texel;
    float aside = 0.5 * shadows.texel;
    return 0.25 * (texture(shadow_maps, vec4(at.x - aside, at.y - aside, index, at.z)) +
                   texture(shadow_maps, vec4(at.x + aside, at.y - aside, index, at.z)) +
                   texture(shadow_maps, vec4(at.x - aside, at.y + aside, index, at.z)) +
                   texture(shadow_maps, vec4(at.x + aside, at.y + aside, index, at.z)));
}

// From 0 in shadow to 1 in full sun. `normal` is of the side that faces the sun.
float sunlit(vec3 position, vec3 normal)
{
    float depth = dot(view.forward, position);
    uint index = cascade_at(depth);
    position = along_sun_axes(position);
    normal = along_sun_axes(normal);
    float lit = sunlit_in(index, position, normal, depth);

    float fade = fade_at(depth, shadows.cascades[min(index, MAX_CASCADES - 1)]);
    return fade > 0 ? mix(lit, sunlit_in(index + 1, position, normal, depth), fade) : lit;
}
