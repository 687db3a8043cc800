#include "core/dispatch.glsl"
#include "occlusion/held.glsl"

// Appends the object to `held`, whose length is held_list.count, and makes held_list.dispatch cover
// it: that is the second phase's size, an invocation per object. Both start at zero.
void hold_back(uint object)
{
    uint mine = atomicAdd(held_list.count, 1);
    DISPATCH_INCLUDE(held_list.dispatch, mine >> 6);
    held[mine] = object;
}
