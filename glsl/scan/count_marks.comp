// An invocation per word of marks: how many survivors it stands for.
#include "core/dispatch.glsl"
#include "scan/marks.glsl"
#include "scan/sums.glsl"

layout(location = 0) uniform uint word_count;

void main()
{
    if (invocation_index() < word_count)
        sums[invocation_index()] = bitCount(marks[invocation_index()]);
}
