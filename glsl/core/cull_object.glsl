#include "core/counters.glsl"
#include "core/distance.glsl"
#include "core/frustum.glsl"
#include "core/lod.glsl"
#include "core/statistics.glsl"

layout(std430) readonly buffer Members { uint members[]; };

// With a work group per kept group: this invocation's object. False if there is none for it.
bool find_object(out uint index)
{
    index = 0;
    if (work_group_index() >= counters.groups.count)
        return false;
    GpuRange group = kept_groups[work_group_index()];
    if (gl_LocalInvocationIndex >= group.count)
        return false;
    index = members[group.first + gl_LocalInvocationIndex];
    return true;
}

// The batch to draw the object with, or NO_BATCH. layout/reference.c is the CPU's twin of this.
uint cull_object(GpuObject object)
{
    GpuModel model = models[object.model];
    vec3 center = place(object, model.center, view.eye);
    precise float radius = model.radius * object.scale;

    if (!is_in_tiers(object, model) || !in_frustum(center, radius))
        return NO_BATCH;
    if (!in_range(center, radius)) {
        atomicAdd(statistics.too_far, 1);
        return NO_BATCH;
    }
    return choose_batch(model, object.scale, center, radius);
}
