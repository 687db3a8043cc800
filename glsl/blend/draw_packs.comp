// Either round of blend/insert.glsl, for the triangles that the cluster passes left to compute.
#include "blend/insert.glsl"
#include "raster/draw_pack.glsl"

layout(binding = TEXTURE_DEPTH) uniform sampler2D opaque_depth;
// One program takes both rounds, since two might round a skinned vertex differently.
layout(location = 0) uniform uint is_second_round;

bool draw_pixel(ivec2 pixel, float depth, vec3 weights, mat2x3 weight_slopes)
{
    float opaque = texelFetch(opaque_depth, pixel, 0).r; // in flight together with the pixel's slots
    if (changes_nothing(pixel, depth, is_second_round != 0) || depth <= opaque)
        return true;
    float alpha = visible_alpha(own_fragment(weights, weight_slopes));
    if (alpha > 0 && is_second_round != 0)
        fill_layer(pixel, depth, uvec4(own.object, own.first_index, 0, 0), own.material, alpha);
    else if (alpha > 0)
        insert_depth(pixel, depth, own.material, alpha);
    return true;
}

void main()
{
    draw_pack();
}
