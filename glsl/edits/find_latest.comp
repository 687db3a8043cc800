// An object may be edited more than once in a frame, and invocations run in any order. So this pass
// first finds each object's last edit.
#include "edits/edits.glsl"

void main()
{
    if (invocation_index() < edit_count)
        atomicMax(slots[edits[invocation_index() * edit_words]].latest_edit, invocation_index() + 1);
}
