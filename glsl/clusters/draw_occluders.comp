// Before cull_triangles.comp, an invocation per triangle of a cluster: a small opaque one leaves its
// depth at the pixels that it is certain to cover. Those that have lost already are not tested again.
#include "clusters/cluster_tasks.glsl"
#include "clusters/occluders.glsl"
#include "clusters/vote.glsl"
#include "raster/small_triangle.glsl"

uint draw_occluder()
{
    if (!is_projectable(own.clip))
        return KEPT;
    Triangle triangle = screen_triangle(own.clip);
    ScreenBox box = box_of(triangle);
    if ((!own.double_sided && faces_away(triangle)) || covers_no_pixel(box))
        return DROPPED;
    if (!is_small(triangle))
        return KEPT;
    if (wins_no_pixel(triangle))
        return DROPPED;
#ifdef OCCLUDERS
    vec3 margins = edge_margins(triangle);
    for (ivec2 pixel = box.first; pixel.y <= box.last.y; pixel = next_pixel(box, pixel)) {
        vec3 edges = edges_at(triangle, pixel);
        if (all(greaterThan(edges, margins)) || (own.double_sided && all(lessThan(edges, -margins)))) {
            float farthest = (depth_at(triangle, pixel) - overshoot_of(triangle)) / DEPTH_SLACK;
            atomicMax(occluders[occluder_index(pixel)], floatBitsToUint(max(farthest, 1e-37)));
        }
    }
#endif
    return KEPT;
}

void draw_task(uint index)
{
    GpuTask task = cluster_tasks[index];
    GpuClusteredInstance instance = instances[task.instance];
    if (instance.state != INSTANCE_OPEN || has_flag(objects[instance.object], MODEL_HAS_HOLES))
        return;
    uint lane = gl_LocalInvocationIndex, outcome = DROPPED;
    if (has_bit(task.to_test, lane)) {
        take_triangle(instance, index, task.first_index + 3 * lane);
        outcome = draw_occluder();
    }
    vote(outcome);
    if (lane == 0)
        cluster_tasks[index].to_test = votes[KEPT];
}

void main()
{
    for (uint index = work_group_index(); index < cluster_task_count(); index += work_group_count()) {
        draw_task(index);
        barrier();
    }
}
