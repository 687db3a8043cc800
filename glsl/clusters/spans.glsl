// The lists of spans, one for each height of the tree.
#include "clusters/instances.glsl"

layout(std430) buffer Spans { GpuSpan spans[]; };

const uint SPANS_A_GROUP = WORK_GROUP_SIZE / SPAN_WIDTH;

uint spans_for(uint count)
{
    return (count + SPAN_WIDTH - 1) / SPAN_WIDTH;
}

// The first of `count` new places in a list. Some may lie past its end.
uint reserve_spans(uint height, uint count)
{
    uint first = atomicAdd(totals.spans[height].count, count), limit = limits.spans[height];
    if (first < limit) {
        // Each work group is added by whoever has its first span.
        uint first_group = (first + SPANS_A_GROUP - 1) / SPANS_A_GROUP;
        uint last_group = (min(first + count, limit) - 1) / SPANS_A_GROUP;
        if (first_group <= last_group)
            DISPATCH_INCLUDE_RUN(totals.spans[height].dispatch, first_group, last_group);
    }
    return first;
}

uint span_index(uint height, uint place)
{
    for (uint below = 0; below < height; below++)
        place += limits.spans[below];
    return place;
}

// This invocation's span. One past the end of the list has nothing to test.
GpuSpan own_span(uint height)
{
    uint place = invocation_index() / SPAN_WIDTH;
    bool exists = place < min(totals.spans[height].count, limits.spans[height]);
    return exists ? spans[span_index(height, place)] : GpuSpan(0, 0, 0);
}

// Fills reserved places with `count` nodes or clusters from `first`. False if they do not all fit.
bool write_spans(uint height, uint place, uint instance, uint first, uint count)
{
    for (uint done = 0; done < count; done += SPAN_WIDTH, place++) {
        if (place >= limits.spans[height])
            return false;
        uint to_test = (1u << min(count - done, uint(SPAN_WIDTH))) - 1;
        spans[span_index(height, place)] = GpuSpan(instance, first + done, to_test);
    }
    return true;
}
