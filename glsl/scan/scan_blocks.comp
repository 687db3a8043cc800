// Prefix sum, pass 2: each number becomes the sum of all before it.
#include "scan/blocks.glsl"
#include "scan/prefix_sum.glsl"
#include "scan/sums.glsl"

layout(location = 0) uniform uint count;

void main()
{
    Block block = block_of(count);
    uint self = gl_LocalInvocationIndex, before;
    prefix_sum(self < gl_WorkGroupID.x ? block_sums[self] : 0, before);

    for (uint tile = block.first; tile < block.end; tile += SCAN_TILE) {
        uint i = tile + self, total;
        uint sum = prefix_sum(i < block.end ? sums[i] : 0, total);
        if (i < block.end)
            sums[i] = before + sum;
        before += total;
    }
}
