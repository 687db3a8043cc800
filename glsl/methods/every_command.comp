// Takes the place of write_commands.comp under WebGPU's rules: every batch has a command in its own
// slot, with a first instance of 0. The vertex shader finds the range itself.
#include "core/lists.glsl"
#include "core/scene.glsl"
#include "core/statistics.glsl"
#include "scan/command.glsl"

layout(location = 0) uniform uint batch_count;

void main()
{
    uint batch = invocation_index();
    if (batch >= batch_count)
        return;
    uint count = ranges[batch].count;
    put_command(batch, batches[batch], GpuRange(count, 0));
    if (batch == 0)
        counters.draw_count = batch_count; // only for checks and dumps
    if (count == 0)
        return;

    count_command(batches[batch], count);
    ranges[batch].count = 0; // for the next cull
#ifndef SCAN // the scatter pass fills the range from its end, and so leaves its start here
    ranges[batch].first = atomicAdd(counters.visible_count, count) + count;
#endif
}
