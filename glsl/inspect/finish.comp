// An invocation per pixel: the last step of each inspection view.
#include "core/scene.glsl"
#include "inspect/palette.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = IMAGE_COLOR) uniform image2D picture;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;

vec3 backdrop(ivec2 pixel)
{
    return mix(from_hex(0x1b2233), from_hex(0x0a0d16), pixel.y / view.size.y);
}

// Relative to the eye.
vec3 position_at(vec2 pixel, float depth)
{
    vec4 position = inverse(view.to_clip) * vec4((pixel + 0.5) / view.size * 2 - 1, depth, 1);
    return position.xyz / position.w;
}

float depth_at(ivec2 pixel)
{
    return texelFetch(depths, clamp(pixel, ivec2(0), ivec2(view.size) - 1), 0).r;
}

// Darkens creases and what lies just behind an edge. On a plane, depth is the mean of any two
// opposite neighbours.
vec3 with_relief(ivec2 pixel)
{
    const vec2 STEPS[] = {{1, 0}, {0, 1}, {2, 2}, {-2, 2}, {6, 2}, {-2, 6}};
    float depth = depth_at(pixel), shade = 0;
    if (depth == 0)
        return backdrop(pixel);
    for (int i = 0; i < STEPS.length(); i++) {
        ivec2 apart = ivec2(round(STEPS[i] * max(view.size.y / 900, 1)));
        float hollow = (depth_at(pixel + apart) + depth_at(pixel - apart)) / (2 * depth) - 1;
        shade += clamp(hollow * view.size.y / length(apart) * 0.6, 0, 1);
    }
    return imageLoad(picture, pixel).rgb * (1 - 0.45 * shade / STEPS.length());
}

#if defined(SHOW_FROZEN)
#include "inspect/beam.glsl"

vec3 finished(ivec2 pixel)
{
    return with_beam(pixel, with_relief(pixel));
}
#elif defined(SHOW_WIREFRAME)
#include "inspect/wireframe.glsl"

vec3 finished(ivec2 pixel)
{
    return with_edges(pixel, with_relief(pixel));
}
#elif defined(SHOW_OVERDRAW)
#include "inspect/overdraw.glsl"

vec3 finished(ivec2 pixel)
{
    uint count = min(fragment_counts[overdraw_index(pixel)], HEAT_PALETTE.length());
    return count == 0 ? backdrop(pixel) : from_hex(HEAT_PALETTE[count - 1]);
}
#elif defined(SHOW_HI_Z)
layout(binding = TEXTURE_PYRAMID) uniform sampler2D pyramid;
layout(location = 0) uniform uint shown_level;
layout(location = 1) uniform uint near_bits; // the ends of the colour scale, as floats
layout(location = 2) uniform uint far_bits;

vec3 finished(ivec2 pixel)
{
    int level = int(shown_level);
    vec2 near_and_far = uintBitsToFloat(uvec2(near_bits, far_bits));
    float depth = texelFetch(pyramid, pixel >> level, level).r;
    bool on_grid = level >= 3 && any(equal(pixel % (1 << level), ivec2(0)));
    float shade = on_grid ? 0.85 : 1;
    if (depth == 0)
        return backdrop(pixel) * shade;
    float ahead = dot(position_at(pixel, depth), view.forward);
    return heat(log(near_and_far.y / ahead) / log(near_and_far.y / near_and_far.x)) * shade;
}
#else
vec3 finished(ivec2 pixel)
{
    return with_relief(pixel);
}
#endif

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, view.size)))
        imageStore(picture, pixel, vec4(finished(pixel), 1));
}
