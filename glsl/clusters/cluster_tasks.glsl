#include "clusters/instances.glsl"

layout(std430) buffer ClusterTasks { GpuTask cluster_tasks[]; };

// With a work group per task.
bool has_cluster_task()
{
    return work_group_index() < min(totals.cluster_tasks.count, limits.cluster_tasks);
}
