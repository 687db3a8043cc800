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

// What this invocation has seen of its pixel. The true depths can only be nearer, and a pixel
// that is opaque stays so, whatever order fragments come in.
uint seen[MAX_LAYERS];
bool seen_opaque;

// The first slot with the farthest depth, and that depth.
uvec2 farthest_seen()
{
    uvec2 farthest = uvec2(0, seen[0]);
    for (uint slot = 1; slot < MAX_LAYERS; slot++)
        farthest = seen[slot] < farthest.y ? uvec2(slot, seen[slot]) : farthest;
    return farthest;
}

// A bit for each.
uint slots_with(uint depth)
{
    uint slots = 0;
    for (uint slot = 0; slot < MAX_LAYERS; slot++)
        slots |= seen[slot] == depth ? 1u << slot : 0;
    return slots & (1u << picture.layer_count) - 1;
}

// A test that needs no alpha. Either round must start with it.
bool changes_nothing(ivec2 pixel, float depth, bool is_second_round)
{
    seen = slot_depths(pixel);
    seen_opaque = optical_depth(pixel) >= OPAQUE_STEPS;
    uint bits = floatBitsToUint(depth);
    return is_second_round ? slots_with(bits) == 0 : seen_opaque && bits < farthest_seen().y;
}

void add_optical_depth(ivec2 pixel, uint material, float alpha, int sign)
{
    float opacity = min(alpha * (1 - materials[material].transmission), 0.999);
    int steps = int(-log(1 - opacity) * OPTICAL_DEPTH_STEPS + 0.5);
    if (!seen_opaque)
        imageAtomicAdd(layer_depths, ivec3(pixel, picture.layer_count), uint(sign * steps));
}

// Round 1 sums the optical depth of all surfaces, and keeps the nearest depths. A fragment replaces
// the farthest, unless another has been there first; it then learns that depth and tries again.
void insert_depth(ivec2 pixel, float depth, uint material, float alpha)
{
    add_optical_depth(pixel, material, alpha, 1);
    uint bits = floatBitsToUint(depth);
    for (uvec2 last = farthest_seen(); last.y < bits; last = farthest_seen()) {
        uint found = imageAtomicCompSwap(layer_depths, slot_texel(pixel, last.x), last.y, bits);
        if (found == last.y)
            return;
        for (uint slot = 0; slot < MAX_LAYERS; slot++)
            seen[slot] = (slot & picture.layer_count - 1) == last.x ? found : seen[slot];
    }
}

// Round 2: takes a slot that has its depth, if there is one, and takes itself out of the sum.
void fill_layer(ivec2 pixel, float depth, uvec4 content, uint material, float alpha)
{
    uint bits = floatBitsToUint(depth);
    for (uint slots = slots_with(bits); slots != 0; slots &= slots - 1) {
        ivec3 at = slot_texel(pixel, findLSB(slots));
        if (imageAtomicOr(layer_depths, at, LAYER_IS_FILLED) == bits) {
            imageStore(layers, at, content);
            if (farthest_seen().y != 0)
                add_optical_depth(pixel, material, alpha, -1);
            return;
        }
    }
}
