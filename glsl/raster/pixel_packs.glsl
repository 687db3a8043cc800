#include "core/dispatch.glsl"
#include "shared/packs.h"

layout(std430) buffer PixelPacks { GpuList pack_list; GpuPixelPack packs[]; };

// False if the list has no room.
bool add_packs(uint task, uint triangles[2], uint pixels)
{
    uint parts = (pixels + PACK_PIXELS - 1) / PACK_PIXELS, room = packs.length();
    if (pack_list.count >= room) // so that the count cannot wrap
        return false;
    uint first = atomicAdd(pack_list.count, parts), end = min(first + parts, room);
    bool fits = end == first + parts;
    for (uint i = first; i < end; i++)
        packs[i] = GpuPixelPack(task, triangles, i - first, fits ? parts : 0);
    if (first < end)
        DISPATCH_INCLUDE_RUN(pack_list.dispatch, first, end - 1);
    return fits;
}
