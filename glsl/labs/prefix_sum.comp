// With the scan's own size of work group, so it cannot share the other probes' main().
#include "shared/core.h"
#include "shared/scan.h"

layout(local_size_x = SCAN_TILE) in;

#include "labs/cases.h"
#include "scan/prefix_sum.glsl"

layout(std430, binding = BUFFER_LAB_CASES) buffer Cases { SumCase cases[]; };
layout(location = 0) uniform uint case_count;

void main()
{
    uint index = gl_GlobalInvocationID.x, first_total, second_total;
    if (gl_WorkGroupID.x * SCAN_TILE >= case_count)
        return;
    uint first = prefix_sum(cases[index].values[0], first_total);
    uint second = prefix_sum(cases[index].values[1], second_total);
    cases[index].sums = uint[2](first, second);
    cases[index].totals = uint[2](first_total, second_total);
}
