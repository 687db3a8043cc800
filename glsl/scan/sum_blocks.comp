// Prefix sum, pass 1: the total of each block.
#include "scan/blocks.glsl"
#include "scan/prefix_sum.glsl"
#include "scan/sums.glsl"

layout(location = 0) uniform uint count;

void main()
{
    Block block = block_of(count);
    uint sum = 0, total;
    for (uint i = block.first + gl_LocalInvocationIndex; i < block.end; i += SCAN_TILE)
        sum += sums[i];
    prefix_sum(sum, total);
    if (gl_LocalInvocationIndex == 0)
        block_sums[gl_WorkGroupID.x] = total;
}
