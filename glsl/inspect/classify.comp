// An invocation per object: puts it to the culling passes' own tests, and keeps the first that fails.
#include "core/dispatch.glsl"
#include "core/distance.glsl"
#include "core/frustum.glsl"
#include "shared/inspect.h"
#ifdef OCCLUSION
#include "occlusion/occluded.glsl"
#endif

#ifdef SHOW_BOUNDS
// The objects whose bounds are drawn, and the command that draws them.
layout(std430) buffer Boxed { DrawArraysCommand boxed_command; uint boxed[]; };
#else
layout(std430) writeonly buffer Fates { uint fates[]; };
#endif
layout(location = 0) uniform uint object_count;

uint fate_of(GpuObject object)
{
    vec3 center = place(object, models[object.model].center, view.eye);
    precise float radius = models[object.model].radius * object.scale;
    if (object.material == NO_MATERIAL || !in_frustum(center, radius))
        return FATE_OUTSIDE_FRUSTUM;
    if (!in_range(center, radius))
        return FATE_TOO_FAR;
#ifdef OCCLUSION
    if (is_occluded(object))
        return FATE_OCCLUDED;
#endif
    return FATE_DRAWN;
}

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
