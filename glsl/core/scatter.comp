// Pass 4, an invocation per survivor: puts it into its batch's range of the visible list.
#include "core/batch_counts.glsl"

layout(std430) writeonly buffer Visible { uint visible[]; };

void main()
{
    if (invocation_index() >= counters.survivors.count)
        return;
    GpuSurvivor survivor = survivors[invocation_index()];
    visible[take_slot(survivor.batch)] = survivor.object;
}
