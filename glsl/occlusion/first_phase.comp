// Takes the place of cull_objects.comp. The pyramid is the last frame's, so it can only guess:
// what was hidden then is held back, not dropped.
#include "core/compaction.glsl"
#include "core/cull_object.glsl"
#include "occlusion/hold_back.glsl"
#include "occlusion/occluded.glsl"

void main()
{
    uint index;
    if (!find_object(index))
        return;
    GpuObject object = objects[index];
    uint batch = cull_object(object);
    if (batch == NO_BATCH)
        return;
    if (is_occluded(object))
        hold_back(index);
    else
        emit(index, batch);
}
