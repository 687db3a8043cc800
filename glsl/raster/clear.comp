#include "core/dispatch.glsl"

layout(std430) writeonly buffer Visibility { uvec4 words[]; };
layout(location = 0) uniform uint count;

void main()
{
    uint stride = gl_NumWorkGroups.x * gl_NumWorkGroups.y * WORK_GROUP_SIZE;
    for (uint i = invocation_index(); i < count; i += stride)
        words[i] = uvec4(0);
}
