#include "layout/cluster/gain.h"

enum {
    // Below this, the command that the object needs for itself costs more than its triangles.
    FEWEST_TRIANGLES = 128,
    // Past this, the GPU waits for fragments, and has time to throw triangles away by itself.
    PIXELS_A_TRIANGLE = 8,
    // The GPU draws this many in the time that the passes take with nothing to do.
    FEWEST_IN_A_SCENE = 50000,
};

float most_pixels_to_gain(const Layout *layout, const GpuModel *model, uint32_t level)
{
    const Shape *shape = &layout->shapes[layout->geometries[model->geometry].mesh];
    const uint32_t triangles = layout->batches[model->first_batch + level].index_count / 3;
    const AlphaMode alpha = layout->scene->materials[model->material].alpha_mode;
    if (triangles < FEWEST_TRIANGLES || alpha == ALPHA_BLEND ||
        !(shape->hierarchy || shape->clusters[level]))
        return 0;
    // A hierarchy also saves detail, and hidden fragments are dear where they may be discarded.
    if (shape->hierarchy || alpha == ALPHA_MASK)
        return FLT_MAX;
    return (float)triangles * PIXELS_A_TRIANGLE;
}

bool clusters_can_pay(const Layout *layout)
{
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < count_of(layout->models); i++) {
        const GpuModel *model = &layout->models[i];
        if (most_pixels_to_gain(layout, model, 0) > 0)
            triangles += (uint64_t)model->object_count *
                         (layout->batches[model->first_batch].index_count / 3);
    }
    return triangles >= FEWEST_IN_A_SCENE;
}
