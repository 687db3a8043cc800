// Pass 2, an invocation per triangle of a cluster: marks those that may add a pixel, and counts
// them in their instance. For compute-raster, it draws the small ones on the spot.
#include "clusters/cluster_tasks.glsl"
#include "clusters/triangle.glsl"
#include "clusters/vote.glsl"
#include "draw/mesh_data.glsl"
#ifdef ATOMICS_64
#include "raster/rasterise.glsl"
#endif

uint cull_triangle(GpuClusteredInstance instance, uint first_index)
{
    GpuObject object = objects[instance.object];
    uint base_vertex = batches[instance.batch].base_vertex;
    mat3 placed;
    mat3x4 clip;
    for (int i = 0; i < 3; i++) {
        placed[i] = place(object, position_of(base_vertex + indices[first_index + i]), view.eye);
        clip[i] = project(placed[i]);
    }
    if (!is_projectable(clip))
        return KEPT;

    Triangle triangle = screen_triangle(clip);
    if (faces_away(triangle) || covers_no_pixel(box_of(triangle)))
        return DROPPED;
#ifdef ATOMICS_64
    if (suits_compute(triangle)) {
        rasterise(clip, instance.object, first_index, work_group_index() * WORK_GROUP_SIZE + gl_LocalInvocationIndex);
        return RASTERISED;
    }
#endif
#ifdef OCCLUSION
    if (triangle_is_occluded(placed))
        return HELD;
#endif
    return KEPT;
}

void main()
{
    if (!has_cluster_task())
        return;
    GpuTask task = cluster_tasks[work_group_index()];
    if (bit_total(task.to_test) + bit_total(task.kept) == 0)
        return;
    GpuClusteredInstance instance = instances[task.instance];
    uint lane = gl_LocalInvocationIndex;
    bool open = instance.state == INSTANCE_OPEN && has_bit(task.to_test, lane);
    vote(open ? cull_triangle(instance, clusters[task.cluster].first_index + 3 * lane) : DROPPED);

    if (lane == 0) {
        cluster_tasks[work_group_index()].to_test = votes[HELD];
        cluster_tasks[work_group_index()].kept = votes[KEPT];
        if (bit_total(votes[KEPT]) > 0)
            atomicAdd(instances[task.instance].triangle_count, bit_total(votes[KEPT]));
        if (bit_total(votes[RASTERISED]) > 0)
            atomicAdd(instances[task.instance].rasterised, bit_total(votes[RASTERISED]));
    }
}
