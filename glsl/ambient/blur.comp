// The mean over the 4 x 4 texels in which the pattern of find_horizons.comp repeats.
#include "ambient/occlusion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rg32f, binding = IMAGE_COLOR) uniform writeonly image2D blurred;

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(blurred))))
        return;
    float depth = texelFetch(open_and_depth, texel, 0).g;
    vec2 sum = vec2(0);
    if (depth > 0)
        for (int i = 0; i < 16; i++)
            sum += weighed_texel(texel + ivec2(i % 4, i / 4) - 1, depth);
    imageStore(blurred, texel, vec4(depth > 0 ? sum.x / sum.y : 1, depth, 0, 0));
}
