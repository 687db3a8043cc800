// A work group per group: fits its sphere around its members as they are now, so that culling stays
// exact however far they have moved.
#include "core/dispatch.glsl"
#include "core/scene.glsl"

layout(std430) buffer Groups { GpuGroup groups[]; };
layout(std430) readonly buffer Members { uint members[]; };
layout(location = 0) uniform uint group_count;
layout(location = 1) uniform uint refits_all; // or only those marked by a negative radius

shared vec3 partial[WORK_GROUP_SIZE];
shared uint shown_count, tiers;

// Over all invocations, each of which must call it.
vec3 largest(vec3 value)
{
    uint lane = gl_LocalInvocationIndex;
    barrier();
    partial[lane] = value;
    for (uint apart = WORK_GROUP_SIZE / 2; apart > 0; apart /= 2) {
        barrier();
        if (lane < apart)
            partial[lane] = max(partial[lane], partial[lane + apart]);
    }
    barrier();
    return partial[0];
}

void main()
{
    if (work_group_index() >= group_count)
        return;
    GpuGroup group = groups[work_group_index()];
    if (group.radius >= 0 && refits_all == 0)
        return;
    uint lane = gl_LocalInvocationIndex;
    if (lane == 0)
        shown_count = tiers = 0;
    barrier();

    GpuObject object = objects[members[group.first_object + min(lane, group.object_count - 1)]];
    GpuModel model = models[object.model];
    bool shown = lane < group.object_count && object.material != NO_MATERIAL;
    if (shown) {
        atomicAdd(shown_count, 1);
        atomicOr(tiers, model.tier);
    }
    const vec3 NONE = vec3(-3e38);
    vec3 center = place(object, model.center, vec3(0));
    group.center = largest(shown ? center : NONE) / 2 - largest(shown ? -center : NONE) / 2;
    // The second term is for rounding, which grows with the distance from the origin.
    float reach = (distance(center, group.center) + model.radius * object.scale) * 1.0001 +
                  dot(abs(center), vec3(3e-7));
    group.radius = largest(vec3(shown ? reach : 0)).x;
    group.shown_count = shown_count;
    group.tiers = tiers;
    if (lane == 0)
        groups[work_group_index()] = group;
}
