// For each pixel: the depths of the nearest see-through surfaces, as bits. They are in no order, but
// unused slots are zeros and come last. One more layer of the image sums the optical depth of the
// surfaces that did not get a slot.
#include "picture/picture.glsl"

layout(r32ui, binding = IMAGE_LAYER_DEPTHS) uniform uimage2DArray layer_depths;

const uint LAYER_IS_FILLED = 0x80000000u; // a flag on its depth
const float OPTICAL_DEPTH_STEPS = 4096;
const int OPAQUE_STEPS = 6 * 4096; // under a 400th of the light passes: more makes no difference

// The image has a layer for each slot, but it is not laid out so: a pixel's slots are a block of
// 4 x 2, 2 x 2 or 2 x 1 texels, which is one access to memory.
ivec3 slot_texel(ivec2 pixel, uint slot)
{
    ivec2 bits = ivec2(picture.layer_count == 8 ? 2 : 1, picture.layer_count == 2 ? 0 : 1);
    ivec2 in_block = pixel & (ivec2(1) << bits) - 1;
    return ivec3(pixel - in_block + ivec2(slot >> bits.y, slot & bits.y), in_block.x << bits.y | in_block.y);
}

uint layer_depth(ivec2 pixel, uint slot)
{
    return imageLoad(layer_depths, slot_texel(pixel, slot)).r & ~LAYER_IS_FILLED;
}

// All of them at once. Past picture.layer_count they repeat.
uint[MAX_LAYERS] slot_depths(ivec2 pixel)
{
    uint depths[MAX_LAYERS];
    for (uint slot = 0; slot < MAX_LAYERS; slot++)
        depths[slot] = layer_depth(pixel, slot & picture.layer_count - 1);
    return depths;
}

// In steps. Rounding may leave it a little under 0.
int optical_depth(ivec2 pixel)
{
    return int(imageLoad(layer_depths, ivec3(pixel, picture.layer_count)).r);
}

bool all_layers_are_used(ivec2 pixel)
{
    return layer_depth(pixel, picture.layer_count - 1) != 0;
}

// The share of the light that passes the surfaces without a layer.
float through_the_rest(ivec2 pixel)
{
    int steps = all_layers_are_used(pixel) ? max(optical_depth(pixel), 0) : 0;
    return steps < OPAQUE_STEPS ? exp(-float(steps) / OPTICAL_DEPTH_STEPS) : 0;
}
