#include "core/tolerance.glsl"

// Of the model.lod_count batches from model.first_batch, finest first: the coarsest whose error, at
// the object's scale, is less than allowed_error(center, radius), or else the finest.
uint choose_batch(GpuModel model, float scale, vec3 center, float radius)
{
    float allowed = allowed_error(center, radius);
    uint good = 0, too_coarse = model.lod_count;
    while (too_coarse - good > 1) { // errors rise with the level
        uint middle = (good + too_coarse) / 2;
        precise float error = batches[model.first_batch + middle].error * scale;
        if (error < allowed)
            good = middle;
        else
            too_coarse = middle;
    }
    return model.first_batch + good;
}
