// An invocation per object held back. The pyramid now holds what this frame has really drawn, so
// what it hides is hidden for certain.
#include "core/compaction.glsl"
#include "core/cull_object.glsl"
#include "occlusion/held.glsl"
#include "occlusion/occluded.glsl"

void main()
{
    if (invocation_index() >= held_list.count)
        return;
    uint index = held[invocation_index()];
    GpuObject object = objects[index];
    if (is_occluded(object)) {
        atomicAdd(statistics.occluded, 1);
        return;
    }
    uint batch = cull_object(object);
    if (batch != NO_BATCH) // it passed before, unless a lab's shader is wrong: never an index
        emit(index, batch);
}
