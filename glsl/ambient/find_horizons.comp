// Ambient occlusion from the depth buffer, at every other pixel (Jimenez and others, "Practical
// Real-Time Strategies for Accurate Indirect Occlusion", 2016). A few planes through the eye and the
// pixel slice the hemisphere. In each, light arrives only between the horizons on the two sides.
#include "picture/picture.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;
layout(rg32f, binding = IMAGE_COLOR) uniform writeonly image2D open_and_depth;

const int SLICES = 2, STEPS = 6;
const float RADIUS = 0.35; // of the picture's height, so that it suits a scene in any units
const int BAYER[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
const float PI = 3.14159265;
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

struct Point {
    ivec2 pixel;
    vec3 position, normal, to_eye;
    float reach; // nothing further away hides it
};

// The cosine of the horizon's angle from the eye, looking `across` pixels to one side. `open` is
// that of the surface's own plane.
float horizon_cosine(Point point, vec2 across, float start, float open)
{
    float highest = open;
    for (int step = 0; step < STEPS; step++) {
        float along = (step + start) / STEPS;
        ivec2 other = point.pixel + ivec2(round(1.5 * normalize(across) + along * along * across));
        float depth = depth_at(other);
        if (depth == 0)
            continue;
        vec3 to_other = (position_at(other, depth) - point.position) / point.reach;
        float apart = length(to_other);
        float weight = clamp(2 - 2 * apart, 0.0, 1.0) *
                       smoothstep(LEAST_SINE, 2 * LEAST_SINE, dot(point.normal, to_other) / apart);
        highest = max(highest, mix(open, dot(point.to_eye, to_other) / apart, weight));
    }
    return min(highest, 1.0);
}

// The light from between the eye and a horizon, on a surface whose normal is at the angle `tilt`.
float light_up_to(float horizon, float tilt)
{
    return cos(tilt) + 2 * horizon * sin(tilt) - cos(2 * horizon - tilt);
}

float open_share(ivec2 pixel, float depth, int pattern)
{
    vec3 position = position_at(pixel, depth), to_eye = -ray_through(pixel);
    vec3 normal = normalize(cross(tangent_along(ivec2(1, 0), pixel, depth, position),
                                  tangent_along(ivec2(0, 1), pixel, depth, position)));
    normal = faceforward(normal, -to_eye, normal);
    int pixels = max(int(RADIUS * view.size.y), 4);
    float reach = distance(position_at(pixel + ivec2(0, pixels), depth), position);
    Point point = Point(pixel, position, normal, to_eye, reach);

    // The 4 x 4 texels that the blur gathers look in different directions and at different distances.
    float arriving = 0, most = 0;
    for (int i = 0; i < 2 * SLICES; i++) {
        float angle = (i + (pattern + 0.5) / 16) * PI / SLICES;
        vec2 across = pixels * vec2(cos(angle), sin(angle));
        vec3 side = (position_at(pixel + ivec2(round(across)), depth) - position) / reach;
        side = normalize(side - to_eye * dot(side, to_eye));
        vec2 in_slice = vec2(dot(normal, side), dot(normal, to_eye));
        float tilt = atan(in_slice.x, in_slice.y);
        float start = fract((pattern * 7 % 16 + 0.5) / 16 + float(i) / (2 * SLICES));
        float horizon = acos(horizon_cosine(point, across, start, -sin(tilt)));
        arriving += length(in_slice) * light_up_to(horizon, tilt);
        most += length(in_slice) * light_up_to(tilt + PI / 2, tilt);
    }
    return arriving < most ? max(arriving / most, 0.0) : 1; // not a number where a surface has no extent
}

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), pixel = 2 * texel;
    float depth = depth_at(pixel);
    int pattern = BAYER[texel.y % 4 * 4 + texel.x % 4];
    if (is_in_picture(pixel))
        imageStore(open_and_depth, texel, vec4(depth > 0 ? open_share(pixel, depth, pattern) : 1, depth, 0, 0));
}
