#include "core/scene.glsl"

layout(std430) buffer Overdraw { uint fragment_counts[]; };

uint overdraw_index(ivec2 pixel)
{
    ivec2 size = ivec2(view.size), inside = clamp(pixel, ivec2(0), size - 1);
    return inside.y * size.x + inside.x;
}
