// What the two draws of the see-through surfaces share. Each must see just the same fragments.
#include "blend/layer_depths.glsl"
#include "draw/this_fragment.glsl"

layout(early_fragment_tests) in;
layout(binding = TEXTURE_DEPTH) uniform sampler2D merged_depth;

// The fragment's alpha, or 0 if it would not show.
float alpha_in_view(Fragment fragment)
{
    float alpha = materials[fragment.material].blends_by_alpha != 0 ? base_color(fragment).a : 1;
    bool hidden = is_cut_out(fragment) || alpha < 1.0 / 512;
#ifdef ATOMICS_64 // the depth buffer lacks what the compute rasteriser drew
    hidden = hidden || gl_FragCoord.z <= texelFetch(merged_depth, ivec2(gl_FragCoord.xy), 0).r;
#endif
    return hidden ? 0 : alpha;
}
