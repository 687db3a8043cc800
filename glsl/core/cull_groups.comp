// Pass 1, an invocation per group of objects: lists the groups whose members need a look.
#include "core/distance.glsl"
#include "core/frustum.glsl"
#include "core/groups.glsl"
#include "core/lists.glsl"
#include "core/statistics.glsl"

layout(location = 0) uniform uvec2 first_and_count;

void main()
{
    if (invocation_index() >= first_and_count.y)
        return;
    uint index = first_and_count.x + invocation_index();
    GpuGroup group = groups[index];
    vec3 center = group.center - view.eye;
    // The slack outweighs rounding, so a group is never rejected when a member would be kept.
    float radius = group.radius + 1e-5 * dot(abs(center), vec3(1));

    if (!in_frustum(center, radius))
        return;
    // A negative radius asks whether all of it is inside; only then are all members "too far".
    if (!in_range(center, radius) && in_frustum(center, -radius)) {
        atomicAdd(statistics.too_far, group.object_count);
        return;
    }
    uint slot = atomicAdd(counters.groups.count, 1);
    kept_groups[slot] = index;
    DISPATCH_INCLUDE(counters.groups.dispatch, slot);
}
