// The nearer of the two rasterisers' depths. No compute shader can store into a depth buffer, so it
// goes into an image.
#include "raster/visibility.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depth;
layout(r32f, binding = IMAGE_COLOR) uniform writeonly image2D merged;

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, view.size)))
        return;
    float computed = uintBitsToFloat(unpackUint2x32(visibility[pixel_index(pixel)]).y);
    imageStore(merged, pixel, vec4(max(computed, texelFetch(depth, pixel, 0).r)));
}
