// Pass 2, an invocation per triangle of a cluster: marks those that may add a pixel, and counts
// them in their piece. For compute-raster, it draws the small ones on the spot.
#include "clusters/cluster_tasks.glsl"
#include "clusters/triangle.glsl"
#include "clusters/vote.glsl"
#include "draw/mesh_data.glsl"
#ifdef ATOMICS_64
#include "raster/rasterise.glsl"
#endif

uint cull_triangle(GpuPiece piece, uint first_index)
{
    GpuObject object = objects[piece.object];
    uint base_vertex = batches[piece.batch].base_vertex;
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
        rasterise(clip, piece.object, first_index, work_group_index() * WORK_GROUP_SIZE + gl_LocalInvocationIndex);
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
    GpuPiece piece = pieces[task.piece];
    uint lane = gl_LocalInvocationIndex;
    bool open = piece.state == PIECE_OPEN && has_bit(task.to_test, lane);
    vote(open ? cull_triangle(piece, clusters[task.cluster].first_index + 3 * lane) : DROPPED);

    if (lane == 0) {
        cluster_tasks[work_group_index()].to_test = votes[HELD];
        cluster_tasks[work_group_index()].kept = votes[KEPT];
        if (bit_total(votes[KEPT]) > 0)
            atomicAdd(pieces[task.piece].triangle_count, bit_total(votes[KEPT]));
        if (bit_total(votes[RASTERISED]) > 0)
            atomicAdd(pieces[task.piece].rasterised, bit_total(votes[RASTERISED]));
    }
}
