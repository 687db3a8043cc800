#include "core/dispatch.glsl"
#include "raster/visibility.glsl"

void main()
{
    uint pixels = uint(view.size.x) * uint(view.size.y);
    uint stride = gl_NumWorkGroups.x * gl_NumWorkGroups.y * WORK_GROUP_SIZE;
    for (uint i = invocation_index(); i < pixels; i += stride)
        visibility[i] = 0;
}
