#include "core/commands.glsl"

// Appends the command that draws the batch once for each object in its range, unless that is empty.
void write_command(GpuBatch batch, GpuRange range)
{
    if (range.count == 0)
        return;
    commands[atomicCounterIncrement(draw_count)] = DrawElementsCommand(
        batch.index_count, range.count, batch.first_index, batch.base_vertex, range.first);
}
