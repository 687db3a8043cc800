// An invocation per object: its fate.
#include "core/dispatch.glsl"
#include "inspect/fate.glsl"

#ifdef SHOW_BOUNDS
// The objects whose bounds are drawn, and the command that draws them.
layout(std430) buffer Boxed { DrawArraysCommand boxed_command; uint boxed[]; };
#else
layout(std430) writeonly buffer Fates { uint fates[]; };
#endif
layout(location = 0) uniform uint object_count;

void main()
{
    uint index = invocation_index();
    if (index >= object_count)
        return;
    uint fate = fate_of(objects[index]);
#ifdef SHOW_BOUNDS
    boxed_command.vertex_count = 6 * (BOX_EDGES + RING_SEGMENTS);
    if (fate == FATE_DRAWN)
        boxed[atomicAdd(boxed_command.instance_count, 1)] = index;
#else
    fates[index] = fate;
#endif
}
