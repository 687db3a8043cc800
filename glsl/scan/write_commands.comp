// An invocation per batch: its command goes behind those of all batches before it.
#include "core/counters.glsl"
#include "core/scene.glsl"
#include "core/statistics.glsl"
#include "scan/command.glsl"
#include "scan/sums.glsl"

layout(std430) buffer Ranges { GpuRange ranges[]; };
layout(location = 0) uniform uint batch_count;

void main()
{
    uint index = invocation_index();
    if (index >= batch_count)
        return;
    GpuBatch batch = batches[index];
    GpuRange range = ranges[index];
    if (range.count > 0) {
        put_command(sums[index], batch, range);
        count_command(batch, range.count);
        ranges[index].count = 0; // for the next cull
    }
    if (index == batch_count - 1)
        counters.draw_count = sums[index] + uint(range.count > 0);
}
