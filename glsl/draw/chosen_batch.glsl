#include "core/lod.glsl"

// The batch that the cull chose for the object, for shaders that are not handed it.
uint chosen_batch(GpuObject object)
{
    GpuModel model = models[object.model];
    precise float radius = model.radius * object.scale;
    return choose_batch(model, object.scale, place(object, model.center, view.eye), radius);
}
