// Pass 3, an invocation per batch: gives it a range of the visible list, and a command.
#include "core/lists.glsl"
#include "core/scene.glsl"
#include "core/statistics.glsl"
#include "core/write_command.glsl"

layout(location = 0) uniform uint batch_count;

void main()
{
    uint batch = invocation_index();
    if (batch >= batch_count)
        return;

    GpuRange range = GpuRange(ranges[batch].count, 0);
    if (range.count > 0) {
        range.first = atomicAdd(counters.visible_count, range.count);
        // The next cull counts from zero, and the scatter pass fills the range from its end.
        ranges[batch] = GpuRange(0, range.first + range.count);
        count_command(batches[batch], range.count);
    }
    write_command(batches[batch], range);
}
