// Draw 2: each fragment takes the layer that has its depth. One that finds none adds only its
// opacity to the pixel.
#include "blend/layer.glsl"
#include "blend/takes_part.glsl"

void main()
{
    Fragment fragment = this_fragment();
    float alpha = alpha_in_view(fragment);
#ifdef IDENTIFY
    uvec4 content = uvec4(this_identity(), 0, 0);
#else
    uvec4 content = pack_layer(shade_layer(fragment));
#endif
    if (alpha == 0)
        return;

    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint depth = floatBitsToUint(gl_FragCoord.z), count = picture.layer_count;
    for (uint layer = depth < layer_depth(pixel, count - 1) ? count : 0; layer < count; layer++) {
        ivec3 at = ivec3(pixel, layer);
        if (imageLoad(layer_depths, at).r == depth &&
            imageAtomicCompSwap(layer_depths, at, depth, depth | LAYER_IS_FILLED) == depth) {
            imageStore(layers, at, content);
            return;
        }
    }
    float opacity = min(alpha * (1 - materials[fragment.material].transmission), 0.999);
    imageAtomicAdd(layer_depths, ivec3(pixel, count), uint(-log(1 - opacity) * OPTICAL_DEPTH_STEPS + 0.5));
}
