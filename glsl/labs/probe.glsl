// A probe calls a student's function on cases that the CPU chose. It defines CASE, includes this,
// and then defines probe_run(). The prefix keeps clear of the student's own names.
#include "core/dispatch.glsl"
#include "labs/cases.h"

layout(std430) buffer ProbeCases { CASE probe_cases[]; };
layout(location = 0) uniform uint probe_case_count;

void probe_run(inout CASE it);

void main()
{
    if (invocation_index() < probe_case_count)
        probe_run(probe_cases[invocation_index()]);
}
