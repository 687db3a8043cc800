// The mean over the 4 x 4 texels in which the pattern of find_horizons.comp repeats.
#include "ambient/occlusion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rg32f, binding = IMAGE_COLOR) uniform writeonly image2D blurred;
layout(location = 0) uniform uint texels_before; // 1 or 2, since four have no middle

// The change of depth to the next texel, on the side where it changes less.
float slope_along(ivec2 step, ivec2 texel, float depth)
{
    float before = depth - texel_at(texel - step).g, after = texel_at(texel + step).g - depth;
    return abs(before) < abs(after) ? before : after;
}

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(blurred))))
        return;
    float depth = texelFetch(open_and_depth, texel, 0).g;
    vec2 sum = vec2(0);
    if (depth > 0) {
        // Texels in this one's plane all count the same, or the pattern would show on a slope.
        vec2 slope = vec2(slope_along(ivec2(1, 0), texel, depth), slope_along(ivec2(0, 1), texel, depth));
        for (int i = 0; i < 16; i++) {
            ivec2 step = ivec2(i % 4, i / 4) - int(texels_before);
            sum += weighed_texel(texel + step, max(depth + dot(slope, vec2(step)), 0.5 * depth));
        }
    }
    imageStore(blurred, texel, vec4(depth > 0 ? sum.x / sum.y : 1, depth, 0, 0));
}
