#include "clusters/pieces.glsl"

layout(std140, binding = UNIFORMS_CLUSTER_POLICY) uniform PolicyBlock { GpuClusterPolicy policy; };
layout(std430, binding = BUFFER_SPAN_TASKS) buffer SpanTasks { GpuTask span_tasks[]; };
layout(std430, binding = BUFFER_BATCH_CLUSTERS) readonly buffer BatchClusters {
    GpuBatchClusters batch_clusters[];
};

const uint TASK_IS_BLANK = 0x80000000u; // a flag on its piece

GpuTask span_task(uint index)
{
    GpuTask task = span_tasks[index];
    if ((task.piece & TASK_IS_BLANK) == 0)
        return task;
    uint piece = task.piece & ~TASK_IS_BLANK;
    GpuBatchClusters run = batch_clusters[pieces[piece].batch];
    uint before = (index - pieces[piece].first_span) * WORK_GROUP_SIZE;
    return new_task(piece, run.first + before, run.count - before);
}
