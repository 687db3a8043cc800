// A probe calls a student's function on cases that the CPU chose. It defines CASE, includes this,
// and then defines run().
#include "core/dispatch.glsl"
#include "labs/cases.h"

layout(std430, binding = BUFFER_LAB_CASES) buffer Cases { CASE cases[]; };
layout(location = 0) uniform uint case_count;

void run(inout CASE it);

void main()
{
    if (invocation_index() < case_count)
        run(cases[invocation_index()]);
}
