// Whether the scene hides the environment from a glossy surface. Ambient occlusion looks only
// nearby, and in all directions; a floor indoors needs to know of the far wall and the roof. So the
// reflected ray is followed across the depth buffer.
#include "picture/picture.glsl"
#include "shading/surface.glsl"

layout(binding = TEXTURE_DEPTH) uniform sampler2D opaque_depths;

#ifdef AMBIENT_OCCLUSION
const int REFLECTION_STEPS = 24;
const float THICKNESS = 0.04; // that a surface is taken to have, as a share of its distance

// From 0 to 1. It differs for each of a pixel's samples, so anti-aliasing smooths it out.
float noise_of(vec2 ndc)
{
    uvec2 bits = floatBitsToUint(ndc);
    return float((bits.x * 0x9e3779b9u + bits.y * 0x85ebca6bu) >> 8) / 16777216.0;
}

ivec2 pixel_at(vec2 ndc)
{
    return ivec2(clamp((0.5 + 0.5 * ndc) * view.size, vec2(0), view.size - 1));
}

// From 0 to 1. In normalised device coordinates the ray is straight, its reversed depth included.
float share_hidden(vec3 position, vec3 normal, vec3 ray)
{
    vec4 start = view.to_clip * vec4(position, 1), heading = view.to_clip * vec4(ray, 0);
    vec3 from = start.xyz / start.w, along = heading.xyz - from * heading.w;
    // The outer columns are taken to go on a little, since upright rays lean out of the picture.
    vec2 to_edges = (vec2(1.25, 1) - sign(along.xy) * from.xy) / max(abs(along.xy), 1e-20);
    along *= min(min(to_edges.x, to_edges.y), from.z / max(-along.z, 1e-20));

    // The steps grow, and start two pixels out, so that the surface does not hide itself.
    float offset = noise_of(from.xy), first = min(4 / length(along.xy * view.size), 1.0);
    float last_depth = from.z, seen = 0;
    ivec2 pixel = ivec2(0);
    bool hits = false;
    for (int i = 0; i < REFLECTION_STEPS && first < 1 && !hits; i++) {
        float share = (i + offset) / REFLECTION_STEPS;
        vec3 at = from + along * mix(first, 1.0, 0.5 * (share + share * share));
        pixel = pixel_at(at.xy);
        seen = texelFetch(opaque_depths, pixel, 0).r;
        hits = seen > at.z && seen * (1 - THICKNESS) < max(at.z, last_depth);
        last_depth = at.z;
    }
    // A ray that leaves the picture probably meets what the eye sees in the direction nearest to its own.
    if (!hits) {
        pixel = pixel_at(heading.xy / max(heading.w, 1e-6));
        seen = texelFetch(opaque_depths, pixel, 0).r;
    }
    if (seen == 0)
        return 0;
    float rise = dot(normal, direction(position_at(pixel, seen) - position)); // 0 in its own plane
    if (hits)
        return float(rise > 0.005);
    bool stays_in_picture = all(lessThan(abs(heading.xy), vec2(heading.w)));
    return stays_in_picture || seen >= from.z
               ? 0
               : smoothstep(0.6, 0.85, dot(ray, ray_through(pixel))) * smoothstep(0.01, 0.06, rise);
}
#endif
