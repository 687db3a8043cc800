#include "lib/layout/cluster/gain.h"

// A unit of saving is TRIANGLES_A_UNIT triangles that the hardware need not look at.
enum {
    TRIANGLES_A_UNIT = 128,
    // A scene whose objects each save less does not gain enough to run the passes.
    LEAST_SAVING = 6,
    // The GPU draws this much in the time that the passes take to run at all.
    BREAK_EVEN = 3000,
    // Past this, the GPU waits for fragments, and has time to throw triangles away by itself.
    PIXELS_A_TRIANGLE = 4,
    // Once the passes run anyway, objects with triangles this many times larger gain too.
    LARGER_ONCE_RUNNING = 4,
    // A mesh this large is mostly out of view, or finer than it need be, whatever its size.
    LARGE_TRIANGLES = 48000,
    // So its triangles count for more, as do those whose fragments or vertices are dear.
    HEAVY = 8,
    // The commands of this many objects take a tenth of a millisecond.
    LEAST_FOR_LOOSE = 8192,
};

// The cut has other triangles than the level, so every method must choose it for the same objects.
_Static_assert((int)HIERARCHY_TRIANGLES >= LARGE_TRIANGLES &&
                   LARGE_TRIANGLES / (TRIANGLES_A_UNIT / HEAVY) >= BREAK_EVEN,
               "a level that a hierarchy stands in for always goes through the stage");

void weigh_batch(const Layout *layout, const GpuModel *model, uint32_t level,
                 GpuBatchClusters *batch)
{
    const uint32_t mesh = layout->geometries[model->geometry].mesh;
    const Shape *shape = &layout->shapes[mesh];
    const uint32_t triangles = level < model_cut_levels(layout, model)
                                   ? shape->chain.levels[level].index_count / 3
                                   : layout->batches[model->first_batch + level].index_count / 3;
    const Material *material = &layout->scene->materials[model->material];
    const bool heavy = triangles >= LARGE_TRIANGLES || material->alpha_mode != ALPHA_OPAQUE ||
                       mesh_deforms(&layout->scene->meshes[mesh]);
    const bool has_clusters = shape->paged || shape->cluster_counts[level] > 0;
    // Capped, so that the sum over all instances cannot wrap.
    const uint32_t saving = triangles / (heavy ? TRIANGLES_A_UNIT / HEAVY : TRIANGLES_A_UNIT);
    batch->saving = has_clusters ? MIN(MAX(saving, 1), BREAK_EVEN) : 0;
    batch->most_pixels =
        heavy ? FLT_MAX : (float)triangles * PIXELS_A_TRIANGLE * LARGER_ONCE_RUNNING;
}

// A level is drawn until the next one's error is under `lod_error` pixels. By then the object has
// shrunk to a radius of radius * lod_error / that error, and is at its densest.
static float most_lod_error(const Layout *layout, const GpuModel *model, uint32_t level,
                            float most_pixels)
{
    if (level + 1 == model->lod_count || most_pixels == FLT_MAX)
        return INFINITY;
    return sqrtf(most_pixels / LARGER_ONCE_RUNNING / 3) *
           layout->batches[model->first_batch + level + 1].error / model->radius;
}

ClusterGain cluster_gain(const Layout *layout)
{
    ClusterGain gain = {0};
    uint64_t saving = 0;
    for (const GpuModel *model = layout->models; model != layout->models + count_of(layout->models);
         model++)
        for (uint32_t level = 0; level < model->lod_count; level++) {
            GpuBatchClusters batch;
            weigh_batch(layout, model, level, &batch);
            if (batch.saving < LEAST_SAVING)
                break;
            saving += level == 0 ? (uint64_t)batch.saving * model->object_count : 0;
            gain.has_large_meshes |= batch.saving == BREAK_EVEN;
            gain.most_lod_error =
                fmaxf(gain.most_lod_error, most_lod_error(layout, model, level, batch.most_pixels));
        }
    gain.enough = saving >= BREAK_EVEN;
    return gain;
}

bool clusters_may_pay(const ClusterGain *gain, float lod_error, bool only_large)
{
    return only_large ? gain->has_large_meshes : gain->enough && lod_error <= gain->most_lod_error;
}

GpuClusterPolicy cluster_policy(bool only_large)
{
    return (GpuClusterPolicy){.least_saving = only_large ? BREAK_EVEN : 1,
                              .break_even = BREAK_EVEN,
                              .least_for_loose = LEAST_FOR_LOOSE};
}
