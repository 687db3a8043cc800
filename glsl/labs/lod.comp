#define CASE ObjectCase
#include "core/lod.glsl"
#include "labs/probe.glsl"

void probe_run(inout ObjectCase it)
{
    GpuObject object = objects[it.object];
    GpuModel model = models[object.model];
    vec3 center = place(object, model.center, view.eye);
    it.answer = choose_batch(model, object.scale, center, model.radius * object.scale);
}
