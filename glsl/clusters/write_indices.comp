// Pass 4, an invocation per triangle of a cluster: copies those that were kept into their instance's
// range.
#include "clusters/cluster_tasks.glsl"
#ifdef CLUSTER_TAGS
#include "clusters/tags.glsl"
layout(std430) writeonly buffer Tags { uint tags[]; };
#endif

layout(std430) buffer Indices { uint indices[]; };

shared uint first_index;

void main()
{
    if (!has_cluster_task())
        return;
    GpuTask task = cluster_tasks[work_group_index()];
    if (bit_total(task.kept) == 0 || instances[task.instance].state != INSTANCE_OPEN)
        return;
    uint lane = gl_LocalInvocationIndex;
    if (lane == 0)
        first_index = atomicAdd(instances[task.instance].next_index, 3 * bit_total(task.kept));
    barrier();
    if (!has_bit(task.kept, lane))
        return;

    uint from = clusters[task.cluster].first_index + 3 * lane;
    uint to = first_index + 3 * bits_below(task.kept, lane);
    for (int i = 0; i < 3; i++)
        indices[to + i] = indices[from + i];
#ifdef CLUSTER_TAGS
    tags[tag_of_index(to)] = task.cluster;
#endif
}
