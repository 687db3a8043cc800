// One round of the radix sort, which orders survivors by a digit of their `batch` field. The rounds
// go to and fro between two lists.
#include "scan/blocks.glsl"
#include "shared/core.h"

layout(std430, binding = BUFFER_COUNTERS) readonly buffer Counters { GpuCounters counters; };
layout(std430, binding = BUFFER_SURVIVORS) readonly buffer Unsorted { GpuSurvivor unsorted[]; };

layout(location = 0) uniform int first_bit;

uint digit_of(GpuSurvivor item)
{
    return bitfieldExtract(item.batch, first_bit, RADIX_BITS);
}
