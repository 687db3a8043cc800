#include "core/lists.glsl"

// Appends the object to `survivors`, whose length is counters.survivors.count, and counts it in
// ranges[batch].count. counters.survivors.dispatch must then cover the list, an invocation per
// survivor. All three start at zero, and thousands of invocations do this at once.
void keep(uint object, uint batch)
{
    atomicAdd(ranges[batch].count, 1u);
    uint mine = atomicAdd(counters.survivors.count, 1u);
    survivors[mine].object = object;
    survivors[mine].batch = batch;
    uint groups = (mine + 64u) / 64u;
    atomicMax(counters.survivors.dispatch.x, min(groups, 1024u));
    atomicMax(counters.survivors.dispatch.y, (groups + 1023u) / 1024u);
    atomicMax(counters.survivors.dispatch.z, 1u);
}
