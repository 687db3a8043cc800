// Pass 2, one invocation: makes a cascade of each slice that has receivers. If those are too many,
// it leaves out the ones that lose least by taking the next farther one's coarser map.
#include "shadows/slices.glsl"

layout(local_size_x = 1) in;
layout(std430) buffer SliceCounts { uint slice_counts[]; };
layout(std430) buffer ShadowBlock { GpuShadows shadows; };
layout(location = 0) uniform uint slice_count;
layout(location = 1) uniform uint least_count; // 1 where receivers have not been counted

void main()
{
    uint chosen = 0; // a bit for each slice
    for (uint i = 0; i < slice_count; i++)
        if ((slice_counts[i] += least_count) > 0)
            chosen |= 1u << i;

    while (bitCount(chosen) > MAX_CASCADES) {
        float least_loss = 3e38;
        int left_out = 0, heir = 0;
        for (uint rest = chosen; bitCount(rest) > 1; rest &= rest - 1) {
            int slice = findLSB(rest), next = findLSB(rest & rest - 1);
            float loss = slice_counts[slice] * exp2(float(next - slice));
            if (loss < least_loss) {
                least_loss = loss;
                left_out = slice;
                heir = next;
            }
        }
        slice_counts[heir] += slice_counts[left_out];
        chosen &= ~(1u << left_out);
    }

    shadows.count = bitCount(chosen);
    for (uint i = 0; chosen != 0; chosen &= chosen - 1)
        shadows.cascades[i++] = slices[findLSB(chosen)].cascade;
    for (uint i = 0; i < slice_count; i++)
        slice_counts[i] = 0; // for the next frame
}
