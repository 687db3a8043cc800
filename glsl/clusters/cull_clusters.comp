// Pass 1, an invocation per cluster of an instance: makes a task of each that may be seen.
#include "clusters/cluster_tasks.glsl"
#include "clusters/facing.glsl"
#include "clusters/spans.glsl"
#include "clusters/vote.glsl"
#include "core/frustum.glsl"
#include "occlusion/occluded.glsl"
#include "virtual/cut.glsl"

layout(std140) uniform PolicyBlock { GpuClusterPolicy policy; };
layout(std430) readonly buffer BatchClusters { GpuBatchClusters batch_clusters[]; };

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

void reserve_tasks(uint count)
{
    first_slot = atomicAdd(totals.cluster_tasks.count, count);
    if (first_slot < limits.cluster_tasks)
        DISPATCH_INCLUDE_RUN(totals.cluster_tasks.dispatch, first_slot,
                             min(first_slot + count, limits.cluster_tasks) - 1);
}

GpuTask new_task(uint instance, uint index)
{
    GpuCluster cluster = clusters[index];
    uint count = cluster.triangle_count;
    uint low = count >= 32 ? ~0u : (1u << count) - 1;
    uint high = count >= 64 ? ~0u : count > 32 ? (1u << count - 32) - 1 : 0;
    return GpuTask(instance, index, cluster.first_index, uint[2](low, high), uint[2](0, 0));
}

void main()
{
    uint place = invocation_index() / SPAN_WIDTH, lane = gl_LocalInvocationIndex;
    GpuSpan span = GpuSpan(0, 0, 0);
    if (place < min(totals.spans[0].count, limits.spans[0]))
        span = spans[place];
    uint cluster = span.first + lane % SPAN_WIDTH, outcome = DROPPED;
    if ((span.to_test >> lane % SPAN_WIDTH & 1) != 0) {
        GpuClusteredInstance instance = instances[span.instance];
        if (totals.saving < policy.break_even)
            atomicMax(instances[span.instance].state, INSTANCE_WHOLE);
        else if (instance.state == INSTANCE_OPEN)
            outcome = cull_cluster(instance, cluster);
    }
    vote(outcome);

    if (lane % SPAN_WIDTH == 0 && span.to_test != 0)
        spans[place].to_test = bitfieldExtract(votes[HELD][lane / 32], int(lane % 32), SPAN_WIDTH);
    if (lane == 0 && bit_total(votes[KEPT]) > 0)
        reserve_tasks(bit_total(votes[KEPT]));
    barrier();
    uint slot = first_slot + bits_below(votes[KEPT], lane);
    if (outcome == KEPT && slot < limits.cluster_tasks)
        cluster_tasks[slot] = new_task(span.instance, cluster);
    else if (outcome == KEPT)
        atomicMax(instances[span.instance].state, INSTANCE_WHOLE);
}
