// Pass 3, an invocation per instance: gives its triangles a range of the index buffer, and a command
// beside those of the batches.
#include "clusters/instances.glsl"
#include "core/counters.glsl"
#include "core/dispatch_of.glsl"
#include "core/scene.glsl"
#include "core/statistics.glsl"
#include "core/write_command.glsl"
#ifdef CLUSTER_TAGS
#include "clusters/tags.glsl"
layout(std430) writeonly buffer Tags { uint tags[]; };
#endif

layout(std430) writeonly buffer Visible { uint visible[]; };

// The CPU lengthens the lists that were nearly full.
void note_demand()
{
    for (int height = 0; height < TREE_HEIGHTS; height++)
        totals.demand.spans[height] = max(totals.demand.spans[height], totals.spans[height].count);
    totals.demand.instances = max(totals.demand.instances, totals.instances.count);
    totals.demand.cluster_tasks = max(totals.demand.cluster_tasks, totals.cluster_tasks.count);
}

void main()
{
    uint index = invocation_index();
    if (index == 0) {
        uint tasks = min(totals.cluster_tasks.count, limits.cluster_tasks);
        totals.small_tasks_drawn = min(totals.small_tasks_drawn + totals.small_tasks.count, small_task_limit());
        totals.small_tasks = GpuList(DispatchCommand(0, 0, 0), 0);
        statistics.clusters_drawn = tasks + totals.small_tasks_drawn;
        note_demand();
        totals.finished_tasks = GpuList(dispatch_of((tasks + WORK_GROUP_SIZE - 1) / WORK_GROUP_SIZE), tasks);
    }
    if (index >= min(totals.instances.count, limits.instances) || instances[index].state == INSTANCE_CLOSED)
        return;
    GpuClusteredInstance instance = instances[index];
    GpuBatch batch = batches[instance.batch];

    uint count = 3 * instance.triangle_count;
    uint first = instance.state == INSTANCE_OPEN && count > 0 ? atomicAdd(totals.indices_reserved, count) : 0;
    if (first + count > limits.stream_indices / 4 * 3)
        atomicMax(totals.demand.stream_indices, first + count);
    bool whole = instance.state == INSTANCE_WHOLE || first + count > limits.stream_indices;
    if (!whole) {
        batch.first_index = limits.first_stream_index + first;
        batch.index_count = count;
    }
    instances[index] = GpuClusteredInstance(instance.object, instance.batch, whole ? INSTANCE_CLOSED : INSTANCE_OPEN, 0, batch.first_index, 0);
    count_triangles(batch.index_count / 3 + instance.rasterised, 0);
    if (batch.index_count == 0)
        return;

    uint slot = atomicAdd(counters.visible_count, 1);
    visible[slot] = instance.object;
    write_command(batch, GpuRange(1, slot));
    atomicAdd(statistics.commands, 1);
#ifdef CLUSTER_TAGS
    tags[instance.object] = whole ? 0 : batch.first_index;
#endif
}
