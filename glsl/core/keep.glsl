#include "core/batch_counts.glsl"

// Appends the object to `survivors`, whose length is counters.survivors.count, and counts it in
// ranges[batch].count. counters.survivors.dispatch must then cover the list, an invocation per
// survivor. All three start at zero, and thousands of invocations do this at once.
void keep(uint object, uint batch)
{
    uint slot = atomicAdd(counters.survivors.count, 1); // no two invocations get the same slot
    survivors[slot] = GpuSurvivor(object, batch);
    count_in_batch(batch);

    if (slot % WORK_GROUP_SIZE == 0)
        DISPATCH_INCLUDE(counters.survivors.dispatch, slot / WORK_GROUP_SIZE);
}
