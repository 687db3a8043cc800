// An invocation per word of marks: lists its survivors, from the slot that the prefix sum gave it.
#include "core/lists.glsl"
#include "scan/marks.glsl"
#include "scan/sums.glsl"

layout(location = 0) uniform uint word_count;

void main()
{
    if (invocation_index() >= word_count)
        return;
    uint word = invocation_index(), slot = sums[invocation_index()];
    for (uint bits = marks[word]; bits != 0; bits &= bits - 1) {
        uint object = word * 32 + findLSB(bits);
        survivors[slot++] = GpuSurvivor(object, sort_keys[object]);
    }
    slot = min(slot, uint(survivors.length())); // a lab's wrong sum must not size a vast dispatch
    if (invocation_index() == word_count - 1 && slot > 0) {
        counters.survivors.count = counters.visible_count = slot;
        DISPATCH_INCLUDE_RUN(counters.survivors.dispatch, 0, (slot - 1) / WORK_GROUP_SIZE);
    }
}
