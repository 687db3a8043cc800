// A work group per page: copies one that has arrived to its place, and tells its node. One with no
// units has been evicted.
#include "core/dispatch.glsl"
#include "shared/clusters.h"

layout(std430) readonly buffer Arrivals { uvec4 arrivals[]; }; // each GpuArrival, then their units
layout(std430) writeonly buffer Pages { uvec4 page_rows[]; };
layout(std430) writeonly buffer Nodes { GpuNode nodes[]; };
layout(location = 0) uniform uint arrival_count;

void main()
{
    if (work_group_index() >= arrival_count)
        return;
    uvec4 words = arrivals[work_group_index()];
    GpuArrival page = GpuArrival(words.x, words.y, words.z, words.w);
    for (uint row = gl_LocalInvocationIndex; row < page.units * ROWS_A_UNIT; row += WORK_GROUP_SIZE)
        page_rows[page.to * ROWS_A_UNIT + row] = arrivals[arrival_count + page.from * ROWS_A_UNIT + row];
    if (gl_LocalInvocationIndex == 0)
        nodes[page.node].first = page.units > 0 ? FIRST_PAGED_CLUSTER + page.to : NO_CLUSTER;
}
