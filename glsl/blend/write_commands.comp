// An invocation per sorted survivor. Neighbours in depth need not share a batch, so each gets a
// command of its own; GL blends commands in their order.
#include "core/counters.glsl"
#include "core/statistics.glsl"
#include "draw/chosen_batch.glsl"
#include "scan/command.glsl"

layout(std430) readonly buffer Survivors { GpuSurvivor survivors[]; };
layout(std430) writeonly buffer Visible { uint visible[]; };

void main()
{
    uint slot = invocation_index();
    if (slot >= counters.survivors.count)
        return;
    visible[slot] = survivors[slot].object;
    // The survivor's own `batch` field held the depth.
    GpuBatch batch = batches[chosen_batch(objects[survivors[slot].object])];
    put_command(slot, batch, GpuRange(1, slot));
    // Always 1, but with the constant Mesa 22 on LLVM 15 aborts while compiling for AVX-512.
    count_command(batch, min(counters.survivors.count, 1));
    if (slot == 0)
        counters.draw_count = counters.survivors.count;
}
