#include "core/scene.glsl"

// A count for each pixel, and then one for each model.
layout(std430) buffer Overdraw { uint fragment_counts[]; };

uint overdraw_index(ivec2 pixel)
{
    ivec2 size = ivec2(view.size), inside = clamp(pixel, ivec2(0), size - 1);
    return inside.y * size.x + inside.x;
}
