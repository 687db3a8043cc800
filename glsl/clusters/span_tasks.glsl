#include "clusters/instances.glsl"

layout(std140) uniform PolicyBlock { GpuClusterPolicy policy; };
layout(std430) buffer SpanTasks { GpuTask span_tasks[]; };
layout(std430) readonly buffer BatchClusters {
    GpuBatchClusters batch_clusters[];
};

const uint TASK_IS_BLANK = 0x80000000u; // a flag on its instance

GpuTask span_task(uint index)
{
    GpuTask task = span_tasks[index];
    if ((task.instance & TASK_IS_BLANK) == 0)
        return task;
    uint instance = task.instance & ~TASK_IS_BLANK;
    GpuBatchClusters run = batch_clusters[instances[instance].batch];
    uint before = (index - instances[instance].first_span) * WORK_GROUP_SIZE;
    return new_task(instance, run.first + before, run.count - before);
}
