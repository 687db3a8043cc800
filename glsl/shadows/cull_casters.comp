// Takes the place of cull_objects.comp for several cascades at once: an object survives once for each
// cascade in which it has a receiver behind it.
#include "core/compaction.glsl"
#include "core/cull_object.glsl"
#include "occlusion/occluded.glsl"

void main()
{
    uint index;
    if (!find_object(index))
        return;
    GpuObject object = objects[index];
    for (uint i = 0; i < cascade_views.count; i++) {
        take_cascade(i);
        uint batch = cull_object(object);
        if (batch != NO_BATCH && batches[batch].index_count > 0 && !is_occluded(object))
            emit(listed_for_cascade(index), batch);
    }
}
