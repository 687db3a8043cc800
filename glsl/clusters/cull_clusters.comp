// Pass 1, an invocation per cluster of an instance: makes a task of each that may be seen.
#include "clusters/cluster_at.glsl"
#include "clusters/cluster_tasks.glsl"
#include "clusters/cull_span.glsl"

shared uint first_slot;

uint cull_cluster(GpuObject object, GpuCluster cluster)
{
#ifdef PAGES
    bool stands_in = cluster.source != NO_CLUSTER && !is_acceptable(object, nodes[cluster.source]);
    if (stands_in && nodes[cluster.source].first != NO_CLUSTER)
        return DROPPED;
#endif
    uint outcome = cull_bounds(object, cluster);
#ifdef PAGES
    // It may hide its source's own box, which would then never be asked for.
    if (stands_in && outcome == KEPT)
        want_page(cluster.source);
#endif
    return outcome;
}

void reserve_tasks(uint count)
{
    first_slot = atomicAdd(totals.cluster_tasks.count, count);
    if (first_slot < limits.cluster_tasks)
        DISPATCH_INCLUDE_RUN(totals.cluster_tasks.dispatch, first_slot,
                             min(first_slot + count, limits.cluster_tasks) - 1);
}

GpuTask new_task(uint instance, uint index, GpuCluster cluster)
{
    uint count = cluster.triangle_count;
    uint low = count >= 32 ? ~0u : (1u << count) - 1;
    uint high = count >= 64 ? ~0u : count > 32 ? (1u << count - 32) - 1 : 0;
    return GpuTask(instance, index, cluster.first_index, uint[2](low, high), uint[2](0, 0));
}

void main()
{
    GpuSpan span = own_span(0);
    GpuCluster cluster;
    uint lane = gl_LocalInvocationIndex, outcome = DROPPED;
    if (is_to_test(span)) {
        cluster = cluster_at(own_child(span));
        outcome = cull_cluster(objects[take_object(instances[span.instance].object)], cluster);
    }
    vote(outcome);
    keep_held(0, span);

    if (lane == 0 && bit_total(votes[KEPT]) > 0)
        reserve_tasks(bit_total(votes[KEPT]));
    barrier();
    uint slot = first_slot + bits_below(votes[KEPT], lane);
    if (outcome == KEPT && slot < limits.cluster_tasks)
        cluster_tasks[slot] = new_task(span.instance, own_child(span), cluster);
    else if (outcome == KEPT)
        draw_whole(span.instance);
}
