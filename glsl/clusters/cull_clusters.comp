// Pass 1, an invocation per cluster of an instance: makes a task of each that may be seen.
#include "clusters/cluster_tasks.glsl"
#include "clusters/facing.glsl"
#include "clusters/span_tasks.glsl"
#include "clusters/vote.glsl"
#include "core/frustum.glsl"
#include "occlusion/occluded.glsl"
#include "virtual/cut.glsl"

shared uint first_slot;

uint cull_cluster(GpuClusteredInstance instance, uint index)
{
    GpuObject object = objects[instance.object];
    GpuBatchClusters run = batch_clusters[instance.batch];
    if (run.first_deviations != NO_CLUSTER && !is_in_cut(object, run.first_deviations + index - run.first))
        return DROPPED;

    GpuCluster cluster = clusters[index];
    if (cluster.deforms != 0)
        return KEPT;
    vec3 center = place(object, cluster.center, view.eye);
    float radius = length(cluster.extent) * object.scale;
    if (!in_frustum(center, radius) || cluster_faces_away(object, cluster, center, radius))
        return DROPPED;
#ifdef OCCLUSION
    if (box_is_occluded(object, cluster.center, cluster.extent))
        return HELD;
#endif
    return KEPT;
}

void reserve_tasks(uint instance, uint count)
{
    first_slot = atomicAdd(totals.cluster_tasks.count, count);
    if (first_slot + count > limits.cluster_tasks)
        instances[instance].state = INSTANCE_WHOLE;
    if (first_slot < limits.cluster_tasks)
        DISPATCH_INCLUDE_RUN(totals.cluster_tasks.dispatch, first_slot,
                             min(first_slot + count, limits.cluster_tasks) - 1);
}

void main()
{
    if (work_group_index() >= totals.span_tasks.count)
        return;
    GpuTask task = span_task(work_group_index());
    if (bit_total(task.to_test) == 0)
        return;
    if (totals.saving < policy.break_even) {
        atomicMax(instances[task.instance].state, INSTANCE_WHOLE);
        return;
    }
    GpuClusteredInstance instance = instances[task.instance];
    uint lane = gl_LocalInvocationIndex, cluster = task.cluster + lane;
    bool open = instance.state == INSTANCE_OPEN && has_bit(task.to_test, lane);
    uint outcome = open ? cull_cluster(instance, cluster) : DROPPED;
    vote(outcome);

    if (lane == 0) {
        task.to_test = votes[HELD];
        span_tasks[work_group_index()] = task;
        if (bit_total(votes[KEPT]) > 0)
            reserve_tasks(task.instance, bit_total(votes[KEPT]));
    }
    barrier();
    uint slot = first_slot + bits_below(votes[KEPT], lane);
    if (outcome == KEPT && slot < limits.cluster_tasks)
        cluster_tasks[slot] = new_task(task.instance, cluster, clusters[cluster].triangle_count);
}
