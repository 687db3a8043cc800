// Takes the place of cull_objects.comp, to draw the selection. Of a run of objects it keeps the
// selected one, whatever its fate, and those that are drawn in the same batch.
#include "core/compaction.glsl"
#include "draw/chosen_batch.glsl"
#include "inspect/fate.glsl"

layout(location = 0) uniform uint selected;
layout(location = 1) uniform uint first_object;
layout(location = 2) uniform uint object_count;

void main()
{
    if (invocation_index() >= object_count)
        return;
    uint index = first_object + invocation_index();
    GpuObject object = objects[index];
    if (object.material == NO_MATERIAL || object.model != objects[selected].model)
        return;
    uint batch = chosen_batch(object);
    if (index == selected || batch == chosen_batch(objects[selected]) && fate_of(object) == FATE_DRAWN)
        emit(index, batch);
}
