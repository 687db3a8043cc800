// Pass 1, an invocation per survivor: takes dense objects out of their batches, and makes a task of
// each 64 of their clusters. An object that does not fit the lists stays, and is drawn whole.
#include "clusters/span_tasks.glsl"
#include "core/batch_counts.glsl"
#include "core/scene.glsl"
#include "core/statistics.glsl"

layout(location = 0) uniform bool claim_all;

// Roughly: of its bounding sphere, and no more than the screen has.
float pixels_covered(GpuObject object)
{
    GpuModel model = models[object.model];
    float radius = model.radius * object.scale;
    float w = max((view.to_clip * vec4(place(object, model.center, view.eye), 1)).w, 1e-30);
    float pixels = radius / w * pixels_a_unit();
    return min(3 * pixels * pixels, view.size.x * view.size.y);
}

bool make_tasks(uint piece, GpuBatchClusters run)
{
    uint count = (run.count + WORK_GROUP_SIZE - 1) / WORK_GROUP_SIZE;
    uint first = atomicAdd(totals.spans_reserved, count);
    if (first + count > limits.span_tasks)
        return false;
    for (uint i = 0; i < count; i++) {
        uint done = i * WORK_GROUP_SIZE;
        span_tasks[first + i] = new_task(piece, run.first + done, run.count - done);
    }
    atomicMax(totals.span_tasks.count, first + count);
    DISPATCH_INCLUDE_RUN(totals.span_tasks.dispatch, first, first + count - 1);
    return true;
}

void main()
{
    if (invocation_index() >= counters.survivors.count)
        return;
    GpuSurvivor survivor = survivors[invocation_index()];
    GpuBatchClusters run = batch_clusters[survivor.batch];
    if (run.count == 0 || !(claim_all || pixels_covered(objects[survivor.object]) < run.most_pixels))
        return;
    uint piece = atomicAdd(totals.pieces.count, 1);
    if (piece >= limits.pieces)
        return;
    if (piece % WORK_GROUP_SIZE == 0)
        DISPATCH_INCLUDE(totals.pieces.dispatch, piece / WORK_GROUP_SIZE);

    bool claimed = make_tasks(piece, run);
    pieces[piece] = GpuPiece(survivor.object, survivor.batch, claimed ? PIECE_OPEN : PIECE_CLOSED, 0, 0, 0);
    if (claimed) {
        survivors[invocation_index()].batch = NO_BATCH;
        count_in_batch(survivor.batch, -1);
        atomicAdd(statistics.objects, 1);
        atomicAdd(statistics.clusters_tested, run.count);
    }
}
