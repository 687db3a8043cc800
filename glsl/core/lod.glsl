#include "core/tolerance.glsl"

// The model's coarsest batch whose error, at the object's scale, is less than the allowed one.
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
