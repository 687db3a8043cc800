// How a fragment of a see-through surface gets into its pixel's layers, in two rounds. Each round
// must see just the same fragments.
#include "blend/layer_depths.glsl"
#include "shading/surface.glsl"

// Each surface is kept as the identity of its triangle, or shaded, if there is no visibility buffer.
#ifdef IDENTIFY
layout(rg32ui, binding = IMAGE_LAYERS) uniform uimage2DArray layers;
#else
layout(rgba32ui, binding = IMAGE_LAYERS) uniform uimage2DArray layers;
#endif

// The fragment's alpha, or 0 if it would not show.
float visible_alpha(Fragment fragment)
{
    float alpha = materials[fragment.material].blends_by_alpha != 0 ? base_color(fragment).a : 1;
    return is_cut_out(fragment) || alpha < 1.0 / 512 ? 0 : alpha;
}

bool is_behind_all_layers(ivec2 pixel, float depth)
{
    return floatBitsToUint(depth) < layer_depth(pixel, picture.layer_count - 1);
}

// Round 1. Each step keeps the nearer depth and carries the farther one on, which is right in
// whatever order fragments come (Liu et al., "FreePipe", 2010).
void insert_depth(ivec2 pixel, float depth)
{
    uint bits = floatBitsToUint(depth);
    for (uint layer = 0; layer < picture.layer_count && bits != 0; layer++)
        bits = min(bits, imageAtomicMax(layer_depths, ivec3(pixel, layer), bits));
}

// Round 2: takes the layer that has its depth. If there is none, it adds only its opacity.
void fill_layer(ivec2 pixel, float depth, uvec4 content, uint material, float alpha)
{
    uint bits = floatBitsToUint(depth), count = picture.layer_count;
    for (uint layer = is_behind_all_layers(pixel, depth) ? count : 0; layer < count; layer++) {
        ivec3 at = ivec3(pixel, layer);
        if (imageLoad(layer_depths, at).r == bits &&
            imageAtomicCompSwap(layer_depths, at, bits, bits | LAYER_IS_FILLED) == bits) {
            imageStore(layers, at, content);
            return;
        }
    }
    float opacity = min(alpha * (1 - materials[material].transmission), 0.999);
    imageAtomicAdd(layer_depths, ivec3(pixel, count), uint(-log(1 - opacity) * OPTICAL_DEPTH_STEPS + 0.5));
}
