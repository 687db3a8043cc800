// Pass 1, an invocation per group of objects: lists the groups whose members need a look.
#include "core/counters.glsl"
#include "core/distance.glsl"
#include "core/frustum.glsl"
#include "core/statistics.glsl"

layout(std430) readonly buffer Groups { GpuGroup groups[]; };
layout(location = 0) uniform uint group_count;

void main()
{
    if (invocation_index() >= group_count)
        return;
    GpuGroup group = groups[invocation_index()];
    vec3 center = group.center - view.eye;
    // The slack outweighs rounding, so a group is never rejected when a member would be kept.
    float radius = group.radius + 1e-5 * dot(abs(center), vec3(1));

    if ((group.tiers & view.tiers) == 0 || !in_frustum(center, radius))
        return;
    // A negative radius asks whether all of it is inside; only then are all members "too far".
    if (!in_range(center, radius) && in_frustum(center, -radius) && (group.tiers & ~view.tiers) == 0) {
        atomicAdd(statistics.too_far, group.shown_count);
        return;
    }
    uint slot = atomicAdd(counters.groups.count, 1);
    kept_groups[slot] = GpuRange(group.object_count, group.first_object);
    DISPATCH_INCLUDE(counters.groups.dispatch, slot);
}
