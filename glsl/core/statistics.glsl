#include "shared/core.h"

layout(std430) buffer Statistics { GpuStatistics statistics; };

// A frame can pass 2^32 triangles, and core GL has no 64-bit atomics: carry by hand.
void count_triangles(uint low, uint high)
{
    uint carry;
    uaddCarry(atomicAdd(statistics.triangles[0], low), low, carry);
    if (high + carry > 0)
        atomicAdd(statistics.triangles[1], high + carry);
}

void count_command(GpuBatch batch, uint instances)
{
    uint high, low;
    umulExtended(batch.index_count / 3, instances, high, low);
    count_triangles(low, high);
    atomicAdd(statistics.objects, instances);
    atomicAdd(statistics.commands, 1);
}
