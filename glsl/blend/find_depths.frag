// Draw 1: sorts the fragment's depth into its pixel's layers. Each step keeps the nearer depth and
// carries the farther one on, which is right in whatever order fragments come (Liu et al., 2010).
#include "blend/takes_part.glsl"

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint depth = floatBitsToUint(gl_FragCoord.z);
    if (alpha_in_view(this_fragment()) == 0 || depth <= layer_depth(pixel, picture.layer_count - 1))
        return;
    for (uint layer = 0; layer < picture.layer_count && depth != 0; layer++)
        depth = min(depth, imageAtomicMax(layer_depths, ivec3(pixel, layer), depth));
}
