#include "clusters/instances.glsl"

layout(std430) buffer ClusterTasks { GpuTask cluster_tasks[]; };

// A work group takes a task, or several if there are more than this. Starting one costs about as
// much as a task that has nothing left to do.
const uint MOST_TASK_GROUPS = 65536;

uint work_group_count()
{
    return gl_NumWorkGroups.x * gl_NumWorkGroups.y;
}

uint cluster_task_count()
{
    return min(totals.cluster_tasks.count, limits.cluster_tasks);
}
