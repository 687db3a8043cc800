// An invocation per slot: lists it with a key that sorts by tier and then along a Morton curve.
// Hidden objects and free slots come last.
#include "core/lists.glsl"
#include "core/scene.glsl"
#include "shared/edits.h"

layout(std140) uniform SortSpaceBlock { GpuSortSpace space; };
layout(location = 0) uniform uint slot_count;

uint key_of(GpuObject object)
{
    GpuModel model = models[object.model];
    vec3 at = place(object, model.center, space.middle);
    uvec3 cell = uvec3(511.5 + 511.5 * at / (abs(at) + space.spread));
    uint key = findLSB(model.tier);
    for (int bit = 9; bit >= 0; bit--) {
        uvec3 bits = cell >> bit & 1;
        key = key << 3 | bits.y << 2 | bits.x << 1 | bits.z;
    }
    return key;
}

void main()
{
    uint slot = invocation_index();
    if (slot == 0)
        counters.survivors.count = slot_count;
    if (slot < slot_count)
        survivors[slot] = GpuSurvivor(slot, objects[slot].material == NO_MATERIAL ? ~0u : key_of(objects[slot]));
}
