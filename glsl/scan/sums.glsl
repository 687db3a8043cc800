// The numbers that a prefix sum is taken of, in place.
layout(std430, binding = BUFFER_SUMS) buffer Sums { uint sums[]; };
