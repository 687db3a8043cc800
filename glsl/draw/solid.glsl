// Which fragments go into a depth buffer. The rest of a see-through surface is drawn in layers
// (blend/), and in the views of data, which do not define SEE_THROUGH, all of it counts as solid.
#include "shading/surface.glsl"

const float SOLID_ALPHA = 0.995;

// The alpha from which a fragment hides what is behind it. In a shadow map, the thresholds of 2 x 2
// texels let the right share of the light through, and the map's filter blurs just that pattern.
float least_solid_alpha(uint object, ivec2 pixel)
{
#ifdef CASTERS
    return ((2 * pixel.x + 3 * (pixel.y & 1) + object) % 4 + 0.5) / 4;
#else
    return SOLID_ALPHA;
#endif
}

// Whether some of a material's fragments may be solid and others not.
bool has_holes(uint material)
{
#ifdef SEE_THROUGH
    if (materials[material].see_through != 0)
        return true;
#endif
    return materials[material].alpha_cutoff > 0;
}

bool is_solid(Fragment fragment, ivec2 pixel)
{
#ifdef SEE_THROUGH
    uint kind = materials[fragment.material].see_through;
    if (kind != 0)
        return kind == SEE_THROUGH_BLENDS && base_color(fragment).a >= least_solid_alpha(fragment.object, pixel);
#endif
    return !is_cut_out(fragment);
}
