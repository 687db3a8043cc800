#include "lib/layout/capacity.h"

#include "lib/layout/animation/pack_animation.h"

ListSizes list_sizes(const Layout *layout)
{
    // An object is in exactly one batch, so the lists do not grow with the levels of detail.
    const size_t objects = count_of(layout->objects), batches = count_of(layout->batches);
    return (ListSizes){.kept_groups = count_of(layout->groups) * sizeof(GpuRange),
                       .survivors = objects * sizeof(GpuSurvivor),
                       .ranges = batches * sizeof(GpuRange),
                       .visible = objects * sizeof(uint32_t),
                       .commands = batches * sizeof(DrawElementsCommand)};
}

SceneCapacity scene_capacity(uint64_t block_bytes)
{
    return (SceneCapacity){.objects = (uint32_t)MIN(block_bytes / sizeof(GpuObject), INT32_MAX),
                           .movers = (uint32_t)MIN(block_bytes / sizeof(GpuMover), INT32_MAX)};
}
