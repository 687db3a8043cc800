// A work group per group: notes in each member's slot which group it is in. After a sort it first
// takes its run of the sorted slots as its new members.
#include "core/dispatch.glsl"
#include "shared/edits.h"

layout(std430) readonly buffer Groups { GpuGroup groups[]; };
layout(std430) readonly buffer Survivors { GpuSurvivor sorted[]; };
layout(std430) buffer Members { uint members[]; };
layout(std430) writeonly buffer Slots { GpuSlot slots[]; };
layout(location = 0) uniform uint group_count;
layout(location = 1) uniform uint is_sorted;

void main()
{
    uint group = work_group_index();
    if (group >= group_count || gl_LocalInvocationIndex >= groups[group].object_count)
        return;
    uint member = groups[group].first_object + gl_LocalInvocationIndex;
    if (is_sorted != 0)
        members[member] = sorted[member].object;
    slots[members[member]] = GpuSlot(group, 0);
}
