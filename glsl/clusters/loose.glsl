// Often only a few triangles of an object are left. A command for those costs the hardware more than
// they do, and their vertices are already placed. A visibility buffer needs no material for opaque
// ones, so those of all objects go into one list, which one call draws.
#include "clusters/instances.glsl"
#include "shared/loose.h"

layout(std430) writeonly buffer LooseCorners { vec4 loose_corners[]; };
layout(std430) buffer LooseIdentities { GpuLooseList loose; uvec2 loose_identities[]; };

const uint NO_ROOM = ~0u;

layout(std140) uniform PolicyBlock { GpuClusterPolicy policy; };

// What is left of a larger object shares enough vertices to pay for its command.
bool may_go_loose(GpuClusteredInstance instance)
{
    return totals.instances.count >= policy.least_for_loose && batches[instance.batch].index_count < 3 * 512;
}

// The first of that many new places.
uint reserve_loose(uint count)
{
    uint first = atomicAdd(loose.reserved, count);
    if (first + count > min(loose_identities.length(), loose_corners.length() / 3))
        return NO_ROOM;
    atomicMax(loose.command.vertex_count, 3 * (first + count));
    if (first == 0)
        loose.command.instance_count = 1;
    return first;
}
