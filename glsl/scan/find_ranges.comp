// An invocation per survivor. Sorted by batch, they are the visible list, and a batch's range
// starts where the batch changes.
#include "core/lists.glsl"
#include "scan/sums.glsl"

layout(std430) writeonly buffer Visible { uint visible[]; };

void main()
{
    uint slot = invocation_index();
    if (slot >= counters.survivors.count)
        return;
    GpuSurvivor survivor = survivors[slot];
    visible[slot] = survivor.object;
    if (slot == 0 || survivors[slot - 1].batch != survivor.batch) {
        ranges[survivor.batch].first = slot;
        atomicAdd(ranges[survivor.batch].count, -slot);
        sums[survivor.batch] = 1; // it needs a command
    }
    if (slot + 1 == counters.survivors.count || survivors[slot + 1].batch != survivor.batch)
        atomicAdd(ranges[survivor.batch].count, slot + 1); // its end, less its start
}
