// Empties the light grid's lists. On NVIDIA a shader does that many times faster than a GL call.
#include "core/dispatch.glsl"
#include "shading/sky.glsl"

layout(std430) writeonly buffer LightGrid { uint levels_in_use, grid[]; };

void main()
{
    if (invocation_index() == 0)
        levels_in_use = 0;
    if (invocation_index() < lighting.bucket_count)
        grid[invocation_index()] = 0;
}
