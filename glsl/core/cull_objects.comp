// Pass 2, an invocation per object of a kept group: compacts the survivors into a dense list.
#include "core/compaction.glsl"
#include "core/cull_object.glsl"

void main()
{
    uint index;
    if (!find_object(index))
        return;
    uint batch = cull_object(objects[index]);
    if (batch != NO_BATCH)
        emit(index, batch);
}
