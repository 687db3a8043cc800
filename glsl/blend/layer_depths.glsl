// For each pixel: the depths of the nearest see-through surfaces, as bits, nearest first and then
// zeros. One more layer sums the optical depth of the surfaces that did not get a place.
#include "picture/picture.glsl"

layout(r32ui, binding = IMAGE_LAYER_DEPTHS) uniform uimage2DArray layer_depths;

const uint LAYER_IS_FILLED = 0x80000000u; // a flag on its depth
const float OPTICAL_DEPTH_STEPS = 4096;
const uint OPAQUE_STEPS = 6 * 4096; // under a 400th of the light passes: more makes no difference

uint layer_depth(ivec2 pixel, uint layer)
{
    return imageLoad(layer_depths, ivec3(pixel, layer)).r & ~LAYER_IS_FILLED;
}

// The share of the light that passes the surfaces without a layer.
float through_the_rest(ivec2 pixel)
{
    uint steps = layer_depth(pixel, picture.layer_count);
    return steps < OPAQUE_STEPS ? exp(-float(steps) / OPTICAL_DEPTH_STEPS) : 0;
}
