// The hardware's grid for vertices. Both rasterisers put a shared vertex on the same point of it.
#include "draw/corner.glsl"

const int SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS;

// Of a triangle that compute draws, in pixels. It keeps the edge functions within 32 bits.
const float LARGEST_SIDE = 2040;

ivec2 snapped(vec4 clip)
{
    return ivec2(roundEven(to_screen(clip).xy * SUBPIXELS));
}

// For the hardware's share, so that its own rounding cannot part a vertex from a compute triangle.
vec4 snapped_in_clip_space(vec4 clip)
{
    if (all(lessThan(abs(clip.xy), clip.w * (1 + 2 * LARGEST_SIDE / view.size))))
        clip.xy = (vec2(snapped(clip)) / SUBPIXELS / view.size * 2 - 1) * clip.w;
    return clip;
}
