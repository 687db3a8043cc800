#include "core/commands.glsl"

// Appends the command that draws the batch once for each object in its range, unless that is empty.
void write_command(GpuBatch batch, GpuRange range)
{
    if (range.count != 0) {
        uint at = atomicCounterIncrement(draw_count);
        commands[at].base_instance = range.first;
        commands[at].instance_count = range.count;
        commands[at].index_count = batch.index_count;
        commands[at].first_index = batch.first_index;
        commands[at].base_vertex = batch.base_vertex;
    }
}
