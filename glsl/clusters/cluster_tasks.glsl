#include "clusters/pieces.glsl"

layout(std430, binding = BUFFER_CLUSTER_TASKS) buffer ClusterTasks { GpuTask cluster_tasks[]; };

// With a work group per task.
bool has_cluster_task()
{
    return work_group_index() < min(totals.cluster_tasks.count, limits.cluster_tasks);
}
