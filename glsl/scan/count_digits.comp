// Radix sort, pass 1: how often each digit occurs in each block.
#include "scan/digits.glsl"

shared uint counts[SCAN_TILE];

void main()
{
    Block block = block_of(counters.survivors.count);
    uint self = gl_LocalInvocationIndex;
    counts[self] = 0;
    barrier();
    for (uint i = block.first + self; i < block.end; i += SCAN_TILE)
        atomicAdd(counts[digit_of(unsorted[i])], 1); // a total does not depend on the order
    barrier();
    block_sums[gl_WorkGroupID.x * SCAN_TILE + self] = counts[self];
}
