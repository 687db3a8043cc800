// Ambient occlusion from the depth buffer, at every other pixel (Bavoil, Sainz and Dimitrov,
// "Image-Space Horizon-Based Ambient Occlusion", 2008). A horizon at the angle h over the surface
// takes sin² h of the light from its side.
#include "picture/picture.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;
layout(rg32f, binding = IMAGE_COLOR) uniform writeonly image2D open_and_depth;

const int DIRECTIONS = 4, STEPS = 4;
const float RADIUS = 0.16; // of the picture's height, so that it suits a scene in any units
const float LEAST_SINE = 0.1; // keeps the facets of a smooth surface from showing

float depth_at(ivec2 pixel)
{
    return is_in_picture(pixel) ? texelFetch(depths, pixel, 0).r : 0;
}

// A pixel's step along the surface. Depth is linear over a plane, so the side on which it bends less
// is the one that belongs to this surface.
vec3 tangent_along(ivec2 step, ivec2 pixel, float depth, vec3 position)
{
    float before = depth_at(pixel - step), after = depth_at(pixel + step);
    float bend_before = abs(2 * before - depth_at(pixel - 2 * step) - depth);
    float bend_after = abs(2 * after - depth_at(pixel + 2 * step) - depth);
    float next = after > 0 && (before == 0 || bend_after < bend_before) ? after : before > 0 ? 2 * depth - before : depth;
    return normalize(position_at(pixel + step, max(next, 0.5 * depth)) - position);
}

float open_share(ivec2 pixel, float depth, int pattern)
{
    vec3 position = position_at(pixel, depth);
    vec3 normal = normalize(cross(tangent_along(ivec2(1, 0), pixel, depth, position),
                                  tangent_along(ivec2(0, 1), pixel, depth, position)));
    normal = faceforward(normal, ray_through(pixel), normal);
    float pixels = max(RADIUS * view.size.y, 4);
    float reach = 2 * distance(position_at(pixel + ivec2(0, pixels), depth), position);

    // The 4 x 4 texels that the blur gathers look in different directions and at different distances.
    float angle = (pattern + 0.5) / 16 * 6.2831853 / DIRECTIONS;
    vec2 direction = vec2(cos(angle), sin(angle));
    float closed = 0;
    for (int i = 0; i < DIRECTIONS; i++, direction = vec2(-direction.y, direction.x)) {
        float start = fract((pattern * 7 % 16 + 0.5) / 16 + float(i) / DIRECTIONS), horizon = 0;
        for (int step = 0; step < STEPS; step++) {
            float along = (step + start) / STEPS;
            ivec2 other = pixel + ivec2(round(direction * (1.5 + along * along * pixels)));
            float other_depth = depth_at(other);
            vec3 to_other = (position_at(other, other_depth > 0 ? other_depth : depth) - position) / reach;
            float squared = dot(to_other, to_other);
            float sine = max(dot(normal, to_other) * inversesqrt(squared) - LEAST_SINE, 0) / (1 - LEAST_SINE);
            horizon = max(horizon, other_depth > 0 ? sine * sine * max(1 - squared, 0) : 0);
        }
        closed += horizon;
    }
    return closed >= 0 ? 1 - closed / DIRECTIONS : 1; // not a number where a surface has no extent
}

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), pixel = 2 * texel;
    float depth = depth_at(pixel);
    int pattern = texel.x % 4 * 4 + (texel.x + texel.y) % 4;
    if (is_in_picture(pixel))
        imageStore(open_and_depth, texel, vec4(depth > 0 ? open_share(pixel, depth, pattern) : 1, depth, 0, 0));
}
