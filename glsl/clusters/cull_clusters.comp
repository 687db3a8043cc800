// Pass 1, an invocation per cluster of an instance: makes a task of each that may be seen.
#include "clusters/cluster_at.glsl"
#include "clusters/cluster_tasks.glsl"
#include "clusters/cull_span.glsl"

const uint MOST_PIXELS_A_TRIANGLE = 16; // in the box of a small cluster

shared uint first_slot, first_small_slot;

// Whether the compute rasteriser can take each of its triangles as it is: none is large, has holes
// or needs clipping.
bool is_small(GpuObject object, GpuCluster cluster, ScreenBox box)
{
    ivec2 size = box.last - box.first + 1;
    vec4 depth_row = transpose(view.to_clip)[2];
    float least_depth = dot(depth_row, vec4(place(object, cluster.center, view.eye), 1)) -
                        2 * dot(abs(depth_row.xyz * linear_part(object)), cluster.extent);
    return uint(size.x * size.y) <= MOST_PIXELS_A_TRIANGLE * cluster.triangle_count && least_depth > 0 &&
           !has_flag(object, MODEL_HAS_HOLES) &&
           all(greaterThan(box.first, ivec2(0))) && all(lessThan(box.last, ivec2(view.size) - 1));
}

uint cull_cluster(GpuObject object, GpuSpan span, GpuCluster cluster, inout bool stands_in)
{
#ifdef PAGES
    stands_in = cluster.source != NO_CLUSTER && !is_acceptable(object, nodes[cluster.source]);
    if (stands_in && nodes[cluster.source].first != NO_CLUSTER)
        return DROPPED;
#endif
    ScreenBox box;
    uint outcome = cull_bounds(object, cluster, span.to_test >= SPAN_WAS_HELD, box);
#ifdef PAGES
    // It may hide its source's own box, which would then never be asked for.
    if (stands_in && outcome == KEPT)
        want_page(cluster.source);
#endif
#ifdef ATOMICS_64
    if (outcome == KEPT && is_small(object, cluster, box))
        return RASTERISED;
#endif
    return outcome;
}

// The first of `added` new places in the list. Some may lie past its end.
#define RESERVE_TASKS(list, added, first)                                                          \
    {                                                                                              \
        first = atomicAdd(list.count, added);                                                      \
        if (first < MOST_TASK_GROUPS)                                                              \
            DISPATCH_INCLUDE_RUN(list.dispatch, first, min(first + added, MOST_TASK_GROUPS) - 1);  \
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
    bool stands_in = false;
    uint lane = gl_LocalInvocationIndex, outcome = DROPPED;
    if (is_to_test(span)) {
        cluster = cluster_at(own_child(span));
        outcome = cull_cluster(objects[take_object(instances[span.instance].object)], span, cluster, stands_in);
    }
    vote(outcome);
    keep_held(0, span);

    if (lane == 0 && bit_total(votes[KEPT]) > 0)
        RESERVE_TASKS(totals.cluster_tasks, bit_total(votes[KEPT]), first_slot);
    if (lane == 0 && bit_total(votes[RASTERISED]) > 0)
        RESERVE_TASKS(totals.small_tasks, bit_total(votes[RASTERISED]), first_small_slot);
    barrier();
    if (outcome != KEPT && outcome != RASTERISED)
        return;

    GpuTask task = new_task(span.instance, own_child(span) | (stands_in ? CLUSTER_STANDS_IN : 0), cluster);
    uint slot = first_slot + bits_below(votes[KEPT], lane);
    if (outcome == RASTERISED) {
        slot = totals.small_tasks_drawn + first_small_slot + bits_below(votes[RASTERISED], lane);
        if (slot < small_task_limit()) {
            cluster_tasks[limits.cluster_tasks + slot] = task;
            return;
        }
        RESERVE_TASKS(totals.cluster_tasks, 1, slot); // the usual way draws the same pixels
    }
    if (slot < limits.cluster_tasks)
        cluster_tasks[slot] = task;
    else
        draw_whole(span.instance);
}
