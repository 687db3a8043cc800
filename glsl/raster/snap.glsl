// The hardware's grid for vertices. Both rasterisers put a shared vertex on the same point of it.
#include "draw/corner.glsl"

const int SUBPIXELS = 256;

ivec2 snapped(vec4 clip)
{
    return ivec2(roundEven(to_screen(clip).xy * SUBPIXELS));
}
