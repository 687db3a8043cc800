#include "core/tolerance.glsl"

// Of the model.lod_count batches from model.first_batch, finest first: the coarsest whose error, at
// the object's scale, is less than allowed_error(center, radius), or else the finest.
uint choose_batch(GpuModel model, float scale, vec3 center, float radius)
{
    float allowed = allowed_error(center, radius) / scale;
    uint lod = model.lod_count - 1;
    while (lod > 0 && batches[model.first_batch + lod].error > allowed)
        lod--;
    return model.first_batch + lod;
}
