// Either round of blend/insert.glsl, for the hardware.
#include "blend/insert.glsl"
#include "blend/layer.glsl"
#include "draw/this_fragment.glsl"

layout(early_fragment_tests) in;
layout(binding = TEXTURE_DEPTH) uniform sampler2D merged_depth;

#ifdef SECOND_ROUND
const bool IS_SECOND_ROUND = true;
#else
const bool IS_SECOND_ROUND = false;
#endif

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Fragment fragment = this_fragment();
    float alpha = visible_alpha(fragment);
#ifdef IDENTIFY
    uvec4 content = uvec4(this_identity(), 0, 0);
#else
    uvec4 content = IS_SECOND_ROUND ? pack_layer(shade_layer(fragment)) : uvec4(0);
#endif
    if (is_culled_back() || changes_nothing(pixel, gl_FragCoord.z, IS_SECOND_ROUND))
        return;
#ifdef ATOMICS_64 // the depth buffer lacks what the compute rasteriser drew
    if (gl_FragCoord.z <= texelFetch(merged_depth, pixel, 0).r)
        return;
#endif
    if (alpha > 0 && IS_SECOND_ROUND)
        fill_layer(pixel, gl_FragCoord.z, content, fragment.material, alpha);
    else if (alpha > 0)
        insert_depth(pixel, gl_FragCoord.z, fragment.material, alpha);
}
