// With the scan's own size of work group, so it cannot share the other probes' main().
#include "shared/core.h"
#include "shared/scan.h"

layout(local_size_x = SCAN_TILE) in;

#include "labs/cases.h"
#include "scan/prefix_sum.glsl"

layout(std430) buffer ProbeCases { SumCase probe_cases[]; };
layout(location = 0) uniform uint probe_case_count;

void main()
{
    uint index = gl_GlobalInvocationID.x, first_total, second_total;
    if (gl_WorkGroupID.x * SCAN_TILE >= probe_case_count)
        return;
    uint first = prefix_sum(probe_cases[index].values[0], first_total);
    uint second = prefix_sum(probe_cases[index].values[1], second_total);
    probe_cases[index].sums = uint[2](first, second);
    probe_cases[index].totals = uint[2](first_total, second_total);
}
