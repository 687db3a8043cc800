// One round of the radix sort, which orders survivors by a digit of their `batch` field. The rounds
// go to and fro between two lists.
#include "scan/blocks.glsl"
#include "shared/core.h"

layout(std430) readonly buffer Counters { GpuCounters counters; };
layout(std430) readonly buffer Survivors { GpuSurvivor unsorted[]; };

layout(location = 0) uniform uint first_bit;

uint digit_of(GpuSurvivor item)
{
    return bitfieldExtract(item.batch, int(first_bit), RADIX_BITS);
}
