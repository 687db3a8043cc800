#include "core/tolerance.glsl"

// Of the model.lod_count batches from model.first_batch, finest first: the coarsest whose error, at
// the object's scale, is less than allowed_error(center, radius), or else the finest.
uint choose_batch(GpuModel model, float scale, vec3 center, float radius)
{
    float allowed = allowed_error(center, radius);
    uint batch = model.first_batch;
    for (uint lod = 1; lod < model.lod_count; lod++) { // errors rise with the level
        precise float error = batches[model.first_batch + lod].error * scale;
        batch += uint(error < allowed);
    }
    return batch;
}
