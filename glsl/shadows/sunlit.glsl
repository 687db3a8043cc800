#include "shadows/cascades.glsl"

layout(binding = TEXTURE_SHADOWS) uniform sampler2DArray shadow_maps;

// A tent three texels wide, as four bilinear taps half a texel from the point would make it.
float sunlit_in(uint index, vec3 position, vec3 normal, float depth)
{
    if (index >= shadows.count)
        return 1;
    GpuCascade cascade = shadows.cascades[index];
    vec3 at = position * cascade.fit.w + cascade.fit.xyz + normal * lift_at(depth, cascade);
    at.z += 0.6 * shadows.texel;
    vec2 texel = floor(at.xy / shadows.texel), f = at.xy / shadows.texel - texel;
    vec2 before = 0.5 * (1 - f), after = 0.5 * f;

    float lit = 0;
    for (int i = 0; i < 4; i++) { // each gather takes a corner of the 3 x 3 texels, with the middle
        ivec2 side = ivec2(i & 1, i >> 1);
        vec2 low = mix(before, vec2(0.25), bvec2(side)), high = mix(vec2(0.25), after, bvec2(side));
        vec4 depths = textureGather(shadow_maps, vec3((texel + side) * shadows.texel, index));
        lit += dot(step(depths, vec4(at.z)), vec4(low.x * high.y, high.x * high.y, high.x * low.y, low.x * low.y));
    }
    return lit;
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
