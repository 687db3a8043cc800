// An invocation per word of marks: how many survivors it stands for.
#include "core/dispatch.glsl"
#include "scan/marks.glsl"
#include "scan/sums.glsl"

layout(location = 0) uniform uvec2 first_and_count;

void main()
{
    if (invocation_index() < first_and_count.y)
        sums[invocation_index()] = bitCount(marks[first_and_count.x + invocation_index()]);
}
